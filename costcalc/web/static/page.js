// Asks the server again as the user types, and patches its page into this one. Nothing here computes a cost.
"use strict";

const TYPING_PAUSE_MS = 200;
const COPIED_MS = 1500;
const LONGEST_URL = 8000; // what a proxy can be relied on to pass
const LARGE_FILE_BYTES = 2e6;

const byId = (id) => document.getElementById(id);
const shownIn = (page) => new URLSearchParams(page.getElementById("shown").value);
const form = byId("question");
const fileBox = form.querySelector("[type=file]");
let timer, pending, lastEdited;

function patchAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name); // what the user unfolded stays so
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

// Changing nodes in place, not replacing them, keeps the focus, the caret and a chosen file.
function patch(old, fresh, typedIn) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const holdsValue = old.matches("input:not([type=file]), select");
  const value = holdsValue && (old === typedIn ? old.value : fresh.value);
  patchAttributes(old, fresh);
  patchChildren(old, fresh, typedIn);
  if (holdsValue && old.value !== value) old.value = value;
}

function patchChildren(old, fresh, typedIn) {
  const alike = (one, other) => one.nodeName === other.nodeName && one.id === other.id;
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = next;
    while (match && !alike(match, wanted) && wanted.id) match = match.nextSibling;
    if (match && alike(match, wanted)) {
      while (next !== match) next = removed(next);
      next = match.nextSibling;
      patch(match, wanted, typedIn);
    } else {
      old.insertBefore(wanted, next);
    }
  }
  while (next) next = removed(next);
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

function show(page, typed) {
  const focused = document.activeElement;
  const top = focused.getBoundingClientRect().top;
  // What the first key of an edit filled in is still news at its last.
  const notes = page.getElementById("notes");
  if (typed && focused.id === lastEdited && !notes.firstChild) notes.replaceWith(byId("notes").cloneNode(true));
  const converts = shownIn(page).get("currency") !== shownIn(document).get("currency");
  for (const id of ["views", "question", "footer"]) {
    patch(byId(id), page.getElementById(id), typed && !converts && focused.matches("input") ? focused : null);
  }
  // The answer changes height, but a field below it must stay under the user's hands.
  if (focused.closest("#assumptions, #tradeoffs")) scrollBy(0, focused.getBoundingClientRect().top - top);
  byId("status").textContent = `${byId("notes").textContent} ${(byId("problems") ?? byId("summary")).textContent}`;
}

// Called at each keystroke, so that no reply to an earlier one can be shown after it.
function cancel() {
  clearTimeout(timer);
  pending?.abort();
}

// Resolves to whether the reply was shown.
async function load(url, typed) {
  cancel();
  const { signal } = (pending = new AbortController());
  const request = { signal, headers: { "X-Page-Update": "1" } };
  const isLong = url.length > LONGEST_URL;
  if (isLong || chosenFile()) Object.assign(request, { method: "POST", body: new FormData() });
  if (chosenFile()) {
    request.body.set(fileBox.name, chosenFile());
    for (const box of form.querySelectorAll("#last_file, #sheet")) request.body.set(box.name, box.value); // no link has them
  }
  if (isLong) {
    const { pathname, searchParams } = new URL(url, location);
    for (const [name, value] of searchParams) request.body.append(name, value);
    url = pathname;
  }
  byId("results").setAttribute("aria-busy", "true");
  try {
    const reply = await fetch(url, request);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (signal.aborted) return false;
    if (reply.status === 401) location.reload();
    if (!page.getElementById("question")) throw new Error(`The server answered ${reply.status}.`);
    show(page, typed);
    if (fileBox?.matches("[data-fills-form]")) fileBox.value = ""; // or it would be read over each later edit
    byId("offline").hidden = true;
    return true;
  } catch {
    if (!signal.aborted) byId("offline").hidden = false;
    return false;
  }
}

function chosenFile() {
  return fileBox?.files[0];
}

// One step of history for each field that is edited, not for each key.
function remember(edited) {
  const { url } = form.dataset;
  if (url === location.pathname + location.search) return;
  history[edited && edited === lastEdited ? "replaceState" : "pushState"](null, "", url);
  lastEdited = edited;
}

async function submit(edited, button) {
  const isSent = ([name, value]) => ["before", "shown"].includes(name) || (value && typeof value === "string");
  const query = new URLSearchParams([...new FormData(form, button)].filter(isSent));
  if (!(await load(`${form.getAttribute("action")}?${query}`, !button))) return;
  remember(edited);
  // A button that adds or removes has moved what was unfolded, and the reply says where to go on.
  const next = button && form.querySelector("[autofocus]");
  if (!next) return;
  for (const fold of form.querySelectorAll(".quote")) fold.open = Boolean(fold.querySelector("[aria-invalid]"));
  reveal(next);
  next.select?.();
}

function reveal(target) {
  for (let fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  const isField = target.matches("input, select");
  target.scrollIntoView({ block: isField ? "center" : "start" });
  (target.querySelector(":scope > summary") ?? target).focus({ preventScroll: true });
}

async function copy(button) {
  const text = byId(button.dataset.copy);
  try {
    await navigator.clipboard.writeText(text.textContent);
  } catch {
    // Browsers have no clipboard for plain http, except on localhost.
    reveal(text);
    getSelection().selectAllChildren(text);
    if (!document.execCommand("copy")) return;
  }
  byId("status").textContent = "Copied.";
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), COPIED_MS);
}

// Money is in the currency that stood chosen as it was typed, even if no reply has come since.
function noteCurrencyOf(box) {
  const shown = shownIn(document);
  if (box.type !== "text" || (shown.get("currency") ?? "") !== byId("currency").value) return;
  shown.set(box.name, box.value);
  byId("shown").value = shown;
}

form.addEventListener("input", ({ target }) => {
  cancel();
  noteCurrencyOf(target);
  const pause = TYPING_PAUSE_MS * (chosenFile()?.size > LARGE_FILE_BYTES ? 5 : 1);
  timer = setTimeout(submit, target.matches("select, [type=file]") ? 0 : pause, target.matches("input") && target.id);
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "download") return;
  event.preventDefault();
  if (event.submitter?.name) submit(false, event.submitter);
  else submit(document.activeElement.id);
});

form.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) return copy(button);
  if (event.target.closest("[data-print]")) return print();
  const anchor = event.target.closest("a[href]");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = new URL(anchor.getAttribute("href"), location); // a chart's links have no parts of their own
  if (link.origin !== location.origin || link.pathname !== location.pathname) return;
  event.preventDefault();
  if (link.hash) return reveal(byId(link.hash.slice(1)) ?? byId("ask"));
  if ("dropsFile" in anchor.dataset) fileBox.value = "";
  const toAnswer = "toAnswer" in anchor.dataset;
  if (await load(link.href)) {
    remember();
    if (toAnswer) reveal(byId("results"));
  }
});

addEventListener("popstate", () => {
  lastEdited = undefined;
  load(location.href);
});

// On a slow line, the form can be typed in before this file has come.
const typedEarly = [...form.elements].find((box) => box.type === "text" && box.value !== box.defaultValue);
if (typedEarly) submit(typedEarly.id);
