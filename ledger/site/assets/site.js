// Search, sort and "show all" for tables, and the parts of long pages that are fetched on demand.
"use strict";

// Set before the page is drawn, so that the far rows of a long table are never laid out.
document.documentElement.classList.add("js");

const LETTERS = { ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ß: "ss" };

// Blåmyr, Blaamyr and BLAMYR all come to the same.
function folded(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return bare.replace(/[øæœłđß]/g, (letter) => LETTERS[letter]).replace(/(a)a|([aou])e/g, "$1$2");
}

// A part of a page is a script that calls this with deflated HTML: see packing.py.
function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  document.currentScript.html = new Response(stream).text();
}

const parts = new Map();

// Its links lead from a subfolder of the site, which the home page is not.
function fetchPart(address) {
  if (parts.has(address)) return parts.get(address);
  const script = Object.assign(document.createElement("script"), { src: address });
  const loaded = new Promise((resolve, reject) => {
    script.onload = () => resolve(script.html);
    script.onerror = () => reject(parts.delete(address));
  });
  document.head.append(script);
  const atTop = !document.querySelector(".brand").getAttribute("href").startsWith("../");
  const part = loaded.then((html) => {
    const template = document.createElement("template");
    template.innerHTML = atTop ? html.replaceAll('href="../', 'href="') : html;
    return template.content;
  });
  parts.set(address, part);
  return part;
}

// A number or a date as a number; null for a cell that holds neither.
function figure(text) {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return Date.parse(text);
  const value = parseFloat(text.replace(/[−▼]/, "-").replace("▲", ""));
  return Number.isNaN(value) ? null : value;
}

function sorted(rows, heading, ascending) {
  const numeric = heading.classList.contains("n");
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const compare = numeric ? (a, b) => a - b : collator.compare;
  const keyed = rows.map((row) => {
    const text = row.cells[heading.cellIndex].textContent.trim();
    return { row, key: numeric ? figure(text) : text || null };
  });
  const filled = keyed.filter(({ key }) => key !== null);
  filled.sort((a, b) => compare(a.key, b.key) * (ascending ? 1 : -1));
  return [...filled, ...keyed.filter(({ key }) => key === null)].map(({ row }) => row);
}

// The last cell of a head-to-head row holds its games. A button opens them in a row of their own.
function gamesOnDemand(row) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  const opened = Object.assign(document.createElement("tr"), { className: "opened" });
  button.append(...row.cells[1].childNodes);
  button.setAttribute("aria-expanded", false);
  row.cells[1].append(button);
  row.addEventListener("click", ({ target }) => {
    if (target.closest("a")) return;
    if (!opened.cells.length) {
      const cell = Object.assign(opened.insertCell(), { colSpan: row.cells.length - 1 });
      for (const link of row.lastElementChild.querySelectorAll("a")) {
        const name = document.querySelector(`${link.hash} > summary > span`)?.firstChild;
        const event = Object.assign(document.createElement("span"), { textContent: name?.data ?? "" });
        cell.appendChild(link.cloneNode(true)).append(" ", event);
      }
    }
    button.setAttribute("aria-expanded", !opened.isConnected);
    if (opened.isConnected) opened.remove();
    else row.after(opened);
  });
}

function enliven(listing) {
  const body = listing.querySelector("tbody");
  const search = listing.querySelector("input");
  const more = listing.querySelector(".more");
  const all = [...body.rows];
  const texts = new Map();
  let order = all;
  let rest = listing.dataset.rest;
  if (listing.querySelector("[data-opens]")) all.forEach(gamesOnDemand);

  async function complete() {
    if (!rest) return;
    const part = await fetchPart(rest);
    if (rest) for (const row of part.querySelectorAll("tr")) all.push(row);
    rest = null;
  }

  function text(row) {
    if (!texts.has(row)) {
      const cells = [...row.cells].map((cell) => cell.textContent);
      texts.set(row, folded([...cells, row.dataset.also ?? ""].join(" ")));
    }
    return texts.get(row);
  }

  // The style sheet decides where a long table is cut.
  const firstCut = () => [...body.rows].find((row) => getComputedStyle(row).display === "none");

  function show() {
    const words = folded(search?.value ?? "").split(/[\s,]+/).filter(Boolean);
    const found = order.filter((row) => words.every((word) => text(row).includes(word)));
    const rows = document.createDocumentFragment();
    for (const button of body.querySelectorAll("[aria-expanded=true]")) button.click();
    body.replaceChildren();
    for (const row of found) rows.append(row);
    body.append(rows);
    listing.classList.toggle("searching", words.length > 0);
    more.hidden = !firstCut();
    if (!search) return;
    const count = listing.dataset.count.replace("{found}", found.length);
    search.nextElementSibling.textContent = words.length ? count.replace("{all}", all.length) : "";
    listing.querySelector(".nothing").hidden = found.length > 0 || !words.length;
  }

  const whole = (then) => () => (rest ? complete().then(then) : then());
  const headings = [...listing.querySelectorAll("thead th:not([data-still], [data-opens])")];
  for (const heading of headings) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", whole(() => {
      const was = heading.getAttribute("aria-sort");
      const atFirst = !heading.classList.contains("n") || "up" in heading.dataset;
      const ascending = was ? was === "descending" : atFirst;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      order = sorted(all, heading, ascending);
      show();
    }));
  }
  more.hidden = !rest && !firstCut();
  more.addEventListener("click", whole(() => {
    show();
    const next = firstCut();
    listing.classList.add("all");
    more.hidden = true;
    next?.querySelector("a")?.focus();
  }));
  search?.addEventListener("focus", complete);
  search?.addEventListener("input", whole(show));
  // On the way back to a page, the browser fills the field in again.
  addEventListener("pageshow", () => search?.value && whole(show)());
}

// In a large pool, an event's row gets its steps when it is first opened.
async function fillSteps({ target: row }) {
  const section = row.closest?.("[data-steps]");
  if (!section || !row.id || !row.open) return;
  const steps = (await fetchPart(section.dataset.steps)).querySelector(`[data-for="${row.id}"]`);
  if (!steps) return;
  row.append(steps);
  const own = steps.querySelectorAll(".step");
  if (own.length === 1) own[0].open = true;
}

// Not every browser opens the folds around the target of a link.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentNode.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

addEventListener("toggle", fillSteps, true);
addEventListener("hashchange", unfoldTarget);
addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".listing").forEach(enliven);
  unfoldTarget();
});
