// Forms that are sent without leaving the page, dropped files, and the completion of names.
// Every form works without this script, too.
"use strict";

const LIVE = "application/x-ndjson";

// What was chosen for an import, as [name, File]. It is sent again with each step of the review.
let files = [];

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Sending

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part; !(part = await reader.read()).done; ) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

function showPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  document.querySelector("main").replaceWith(page.querySelector("main"));
  prepare();
}

async function send(form, button) {
  if (form.ariaBusy) return;
  const sent = new FormData(form);
  const working = form.querySelector(".working");
  const [bar, task] = working.children;
  if (button?.name) sent.append(button.name, button.value);
  sent.delete("files");
  for (const [name, file] of files) sent.append("files", file, name);
  form.ariaBusy = "true";
  // The answer replaces the form, and would undo whatever was changed meanwhile.
  const fields = form.querySelectorAll(":is(input, select, textarea):enabled");
  for (const field of fields) field.disabled = true;
  (button?.parentElement ?? form.querySelector(".submit"))?.after(working);
  working.hidden = bar.hidden = false;
  try {
    const body = files.length ? sent : new URLSearchParams(sent);
    const response = await fetch(location.href, { method: "POST", body, headers: { Accept: LIVE } });
    if (!response.headers.get("Content-Type").startsWith(LIVE)) return showPage(await response.text());
    for await (const news of linesOf(response)) {
      if (news.go) return location.assign(news.go);
      if (news.page) return showPage(news.page);
      if (news.task) task.textContent = news.task;
      if (news.total) Object.assign(bar, { max: news.total, value: news.done });
      else bar.removeAttribute("value");
    }
  } catch {
    // The server is gone, or a proxy has answered for it. That is said below.
  }
  form.ariaBusy = null;
  for (const field of fields) field.disabled = false;
  bar.hidden = true;
  task.textContent = form.dataset.failed;
}

addEventListener("submit", (event) => {
  if (!("live" in event.target.dataset)) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

// A file that takes long to make is fetched here, so that the page can show the wait.
async function download(link) {
  const working = document.querySelector(".working");
  const [bar, task] = working.children;
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  working.hidden = bar.hidden = false;
  task.textContent = working.dataset.working;
  try {
    const response = await fetch(link.href);
    if (!response.ok) return showPage(await response.text());
    const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+)"/);
    element("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
    working.hidden = true;
  } catch {
    bar.hidden = true;
    task.textContent = working.dataset.failed;
  }
  link.ariaBusy = null;
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-download]");
  if (!link) return;
  event.preventDefault();
  download(link);
});

// A preview holds only for the values that it was made from.
function outdate(form) {
  form.classList.add("changed");
  form.querySelector(".previewing")?.classList.add("primary");
}

addEventListener("input", ({ target }) => {
  if (!target.form || target.name === "reason") return;
  if ("meaning" in target.dataset) target.closest("li").querySelector("[value=repair]").checked = true;
  outdate(target.form);
});

// Files

function showChosen(drop) {
  const names = files.slice(0, 4).map(([name]) => name.split("/").pop());
  const listed = `${drop.dataset.count.replace("{count}", files.length)} · ${names.join(", ")}`;
  drop.querySelector(".chosen").textContent = files.length ? listed + (files[4] ? ", …" : "") : "";
  drop.classList.toggle("filled", files.length > 0);
}

// One folder's files are named from within it, as the command line names them.
function choose(drop, found) {
  const tops = new Set(found.map(([name]) => name.split("/")[0]));
  files = found.map(([name, file]) => [tops.size === 1 ? name.replace(/^[^/]+\//, "./") : name, file]);
  const form = drop.closest("form");
  form.querySelector("[data-of-files]").replaceChildren();
  showChosen(drop);
  outdate(form);
  if (files.length) send(form);
}

async function filesIn(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader();
  const found = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of some) found.push(await filesIn(inner));
  }
  return found.flat();
}

addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  choose(target.closest(".drop"), [...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  addEventListener(kind, async (event) => {
    const drop = document.querySelector(".drop");
    if (!drop || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    drop.classList.toggle("over", kind === "dragover");
    if (kind !== "drop") return;
    const found = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesIn(entry) : [[file.name, file]];
    });
    choose(drop, (await Promise.all(found)).flat());
  });
}

// Names

function focusNext(field) {
  const usable = [...field.form.elements].filter((one) => one.matches("input, select, textarea, button") && one.offsetParent);
  const later = usable.slice(usable.indexOf(field) + 1).filter((one) => one.name !== field.name && !(one.dataset.follows && one.value));
  (later.find((one) => one.name === later[0].name && one.checked) ?? later[0])?.focus();
}

// A field such as a roster takes what its player was entered with.
function fillEntered(input, id) {
  for (const field of input.form.querySelectorAll(`[data-follows="${input.name}"]`)) {
    field.value = JSON.parse(field.dataset.entered)[id] ?? "";
  }
}

function completeNames(input) {
  const list = element("ul", { id: `${input.id}-names`, className: "names", role: "listbox", hidden: true });
  let people = [];
  let active = 0;
  let asked = Promise.resolve();
  list.setAttribute("aria-label", input.labels[0].textContent);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  const given = input.value.match(/\((p\d+)\)$/);
  if (given && "startTyping" in input.form.dataset) fillEntered(input, given[1]);

  function show(found, place = 0) {
    [people, active] = [found, place];
    list.replaceChildren(...people.map((one, number) => {
      const item = element("li", { id: `${list.id}-${number}`, role: "option", textContent: one.value });
      item.ariaSelected = number === active;
      item.append(element("small", { textContent: one.note }));
      item.onmousedown = (event) => event.preventDefault();
      item.onclick = () => take(one);
      return item;
    }));
    list.hidden = !people.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function take(one) {
    input.value = one.value;
    fillEntered(input, one.id);
    outdate(input.form);
    show([]);
    focusNext(input);
  }

  async function ask(text) {
    const found = text.trim() ? await (await fetch(`/names?q=${encodeURIComponent(text)}`)).json() : [];
    if (input.value !== text) return;
    const exact = found.findIndex((one) => one.value.toLowerCase() === text.trim().toLowerCase());
    fillEntered(input, found[exact]?.id);
    const isSettled = exact === 0 && found.length === 1; // a list would only cover the buttons
    if (document.activeElement === input) show(isSettled ? [] : found, Math.max(exact, 0));
  }

  input.addEventListener("input", () => (asked = ask(input.value).catch(() => show([]))));
  input.addEventListener("blur", () => show([]));
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: people.length - 1 }[event.key];
    if (event.key === "Escape") show([]);
    if (event.key !== "Enter" && (step === undefined || !people.length)) return;
    event.preventDefault();
    if (step !== undefined) return show(people, (active + step) % people.length);
    await asked;
    if (people.length) take(people[active]);
    else focusNext(input);
  });
}

// Keys and buttons

addEventListener("keydown", (event) => {
  const { target, key } = event;
  const result = { 1: 0, "=": 1, 5: 1, "½": 1, 0: 2 }[key];
  if (key === "Escape") document.querySelector(".menu[open] summary")?.click();
  if (key === "Enter" && target.name === "reason") {
    event.preventDefault();
    target.form.requestSubmit(target.form.elements.confirm);
  } else if (key === "Enter" && target.name === "score1") {
    event.preventDefault();
    focusNext(target);
  } else if (result !== undefined && target.closest("[data-big]") && !event.ctrlKey && !event.metaKey) {
    const chosen = target.form.elements.result[result];
    chosen.click();
    chosen.focus();
  }
});

addEventListener("click", ({ target }) => {
  if (!target.closest(".menu")) document.querySelector(".menu[open]")?.removeAttribute("open");
  if ("acceptAll" in target.dataset) {
    for (const repair of target.form.querySelectorAll("[data-complete]")) {
      if (!target.form.elements[repair.name].value) repair.checked = true;
    }
    outdate(target.form);
  } else if (target.dataset.copy) {
    const field = document.getElementById(target.dataset.copy);
    field.select();
    navigator.clipboard?.writeText(field.value).then(() => (target.textContent = target.dataset.copied));
  }
});

// A page, as it is loaded or swapped in

function prepare() {
  const drop = document.querySelector(".drop");
  const attention = document.querySelector("[data-focus]") ?? document.querySelector("[data-start-typing] [data-player]");
  const waiting = document.querySelector("[data-preview-at-once]");
  document.querySelectorAll("[data-player]").forEach(completeNames);
  document.querySelector(".desk-tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (drop) showChosen(drop);
  if (waiting) send(waiting);
  if (attention) attention.focus();
  else document.querySelector(".preview")?.scrollIntoView({ block: "nearest" });
}

prepare();

// The officer's own browser, opened by `ratings serve`, need not be asked.
if (location.hash === "#now") {
  history.replaceState(null, "", location.pathname);
  document.querySelector("[data-at-once]")?.submit();
}

// What was stored is told once, and not again on reloading.
const here = new URL(location);
if (here.searchParams.has("stored")) {
  for (const name of ["stored", "moved", "final"]) here.searchParams.delete(name);
  history.replaceState(null, "", here);
}

// A page that comes back from the browser's history may have been left while it was busy.
addEventListener("pageshow", ({ persisted }) => persisted && document.querySelector("[aria-busy]") && location.reload());
