// Search, sort and "show all" for tables. Every page can be read whole without this script.
"use strict";

// Set before the page is drawn, so that the far rows of a long table are never laid out.
document.documentElement.classList.add("js");

const LETTERS = { ø: "o", æ: "ae", œ: "oe", ł: "l", đ: "d", ß: "ss" };

function folded(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return bare.replace(/[øæœłđß]/g, (letter) => LETTERS[letter]);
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

function enliven(listing) {
  const body = listing.querySelector("tbody");
  const search = listing.querySelector("input");
  const more = listing.querySelector(".more");
  const all = [...body.rows];
  const texts = new Map();
  let order = all;

  function text(row) {
    if (!texts.has(row)) texts.set(row, folded([...row.cells].map((c) => c.textContent).join(" ")));
    return texts.get(row);
  }

  // The style sheet decides where a long table is cut.
  const firstCut = () => [...body.rows].find((row) => getComputedStyle(row).display === "none");

  function show() {
    const words = folded(search?.value ?? "").split(/[\s,]+/).filter(Boolean);
    const found = order.filter((row) => words.every((word) => text(row).includes(word)));
    const rows = document.createDocumentFragment();
    body.replaceChildren();
    for (const row of found) rows.append(row);
    body.append(rows);
    more.hidden = !firstCut();
    if (!search) return;
    const count = listing.dataset.count.replace("{found}", found.length);
    search.nextElementSibling.textContent = words.length ? count.replace("{all}", all.length) : "";
    listing.querySelector(".nothing").hidden = found.length > 0;
  }

  const headings = [...listing.querySelectorAll("thead th:not([data-still])")];
  for (const heading of headings) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const was = heading.getAttribute("aria-sort");
      const atFirst = !heading.classList.contains("n") || "up" in heading.dataset;
      const ascending = was ? was === "descending" : atFirst;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      order = sorted(all, heading, ascending);
      show();
    });
  }
  more.hidden = !firstCut();
  more.addEventListener("click", () => {
    const next = firstCut();
    listing.classList.add("all");
    more.hidden = true;
    next?.querySelector("a")?.focus();
  });
  search?.addEventListener("input", show);
  // On the way back to a page, the browser fills the field in again.
  addEventListener("pageshow", () => search?.value && show());
}

// Not every browser opens the folds around the target of a link.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  for (let fold = target?.closest("details"); fold; fold = fold.parentNode.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

addEventListener("hashchange", unfoldTarget);
addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".listing").forEach(enliven);
  unfoldTarget();
});
