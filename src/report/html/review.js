// Starts the page of `grader review`, keeps it in step with the server, and gives it its keys.

import { find, findAll, parse, remember } from "./place.js";
import { takeRows } from "./grid.js";
import { addressedName, classPage, fillPage, isShortcut, page, reveal, shownName, start, withSources } from "./pages.js";
import { ask, standing } from "./asking.js";
import { fieldsIn, isField, save, saveEdited, updateField } from "./fields.js";
import { offerComments } from "./comments.js";

const POLL_MS = 1000;

/** The versions of the marks that the class and the page in view show. */
const versions = { ofClass: Number(find("#review", HTMLElement).dataset.version), ofPage: -1 };
/** The markup of each live element as it came, by its id. */
let liveMarkup = new Map();
/**
 * From Ctrl+Enter until the next page shows: the field that gets the focus there, and what was typed
 * meanwhile, with an entry for each further Ctrl+Enter.
 * @type {{id: string, typed: string[]} | null}
 */
let nextField = null;

/** @param {string} name */
async function fetchPage(name) {
  const { markup, comments = [], status } = await ask(() => ({ page: name }));
  offerComments(comments);
  const parsed = markup ? withSources(parse(markup)) : null;
  for (const field of parsed ? fieldsIn(parsed) : []) field.value = field.dataset.saved ?? "";
  return { markup: parsed, version: status.version };
}

/** @param {HTMLElement} markup */
const liveIn = (markup) => new Map(findAll(markup, ".live", HTMLElement).map((it) => [it.id, serialised(it)]));

/** @param {Element} element */
const serialised = (element) => new XMLSerializer().serializeToString(element);

/**
 * Whom a page's fields are for, and which there are.
 * @param {HTMLElement} markup
 */
function shapeOf(markup) {
  const forms = findAll(markup, ".fields", HTMLElement).map((form) => form.dataset.handIns);
  return [...forms, ...findAll(markup, ".live, [data-saved]", HTMLElement).map((it) => it.id)].join();
}

/**
 * Gives the focus back to the element that had it, if `change` replaces that.
 * @param {HTMLElement} parent
 * @param {() => void} change
 */
function keepingFocus(parent, change) {
  const focused = document.activeElement;
  const [list, href] = [focused?.closest("[data-list]")?.id, focused?.getAttribute("href")];
  change();
  if (!focused || focused === document.activeElement) return;
  const link = list && href ? document.getElementById(list)?.querySelector(`[href="${CSS.escape(href)}"]`) : null;
  const twin = link ?? document.getElementById(focused.id) ?? parent.querySelector("h1");
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** Replaces only what has changed, so that the cursor and the place in the source stay. */
async function refreshPage() {
  const name = shownName;
  const { markup, version } = await fetchPage(name);
  if (name !== shownName || name !== addressedName()) return;
  // A regrade has dissolved the group, or dropped the student.
  if (!markup) return void dispatchEvent(new Event("hashchange"));
  const earlier = liveMarkup;
  [liveMarkup, versions.ofPage] = [liveIn(markup), version];
  keepingFocus(page, () => {
    if (shapeOf(markup) !== shapeOf(page)) {
      saveEdited();
      return fillPage(markup);
    }
    const fresh = fieldsIn(markup);
    fieldsIn(page).forEach((field, at) => updateField(field, fresh[at]));
    for (const live of findAll(markup, ".live", HTMLElement)) {
      if (earlier.get(live.id) !== liveMarkup.get(live.id)) document.getElementById(live.id)?.replaceWith(live);
    }
  });
}

async function refreshClass() {
  const { markup, version } = await fetchPage("");
  const [old, fresh] = [find("#overview", HTMLElement), markup?.querySelector("#overview")];
  if (!markup || !fresh) return;
  /** @param {HTMLDetailsElement} fold */
  const titleOf = (fold) => fold.firstElementChild?.textContent?.replace(/\d+/g, "");
  const folds = new Map(findAll(old, "details", HTMLDetailsElement).map((it) => [titleOf(it), it.open]));
  for (const fold of findAll(fresh, "details", HTMLDetailsElement)) fold.open = folds.get(titleOf(fold)) ?? fold.open;
  versions.ofClass = version;
  keepingFocus(classPage, () => {
    old.replaceWith(fresh);
    takeRows(markup);
  });
}

/** A failure to reach the server is already on show. */
function refreshIfOld() {
  if (standing.version <= (shownName ? versions.ofPage : versions.ofClass)) return Promise.resolve();
  return (shownName ? refreshPage() : refreshClass()).catch(() => undefined);
}

async function poll() {
  await ask(() => "status").then(refreshIfOld, () => undefined);
  setTimeout(poll, POLL_MS);
}

/** @param {Element | null | undefined} field */
function focusField(field) {
  if (!(field instanceof HTMLElement)) return;
  reveal(field);
  field.focus();
  if (field instanceof HTMLInputElement) field.select();
}

/** Makes those who are left the list that Next follows, and returns the one after the page in view. */
function followLeft() {
  const pages = standing.left.map((key) => `student/${key}`);
  const order = findAll(document, "#grid tbody a", HTMLAnchorElement).map((it) => it.getAttribute("href")?.slice(1));
  const later = new Set(order.slice(order.indexOf(shownName) + 1));
  remember({ list: { id: "attention", title: "Left to settle", pages } });
  return pages.find((name) => later.has(name)) ?? pages[0];
}

/**
 * @param {import("./fields.js").Field} field
 * @param {string[]} typed
 */
async function saveAndGoOn(field, typed) {
  const next = find("#next", HTMLAnchorElement);
  nextField = next.hasAttribute("href") ? { id: field.id, typed } : null;
  if (!(await save(field))) nextField = null;
  else if (nextField) next.click();
}

/** @param {KeyboardEvent} event */
function onReviewKey(event) {
  const field = event.target;
  if (isField(field) && !event.defaultPrevented && !event.isComposing) {
    if (event.key === "Escape") find("#page h1", HTMLElement).focus({ preventScroll: true });
    const goesOn = event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || !(goesOn || field instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (!goesOn) save(field);
    else if (nextField) nextField.typed.push("");
    else saveAndGoOn(field, [""]);
  } else if (isShortcut(event) && ["e", "c", "n"].includes(event.key)) {
    event.preventDefault();
    if (event.key === "e") focusField(page.querySelector("[data-awaited]") ?? fieldsIn(page)[0]);
    if (event.key === "c") focusField(page.querySelector("textarea"));
    if (event.key === "n") location.hash = followLeft() ?? location.hash;
  }
}

/**
 * What is typed while the next page loads must not change a mark on the page that is being left.
 * @param {InputEvent} event
 */
function holdTyping(event) {
  if (!nextField && shownName === addressedName()) return;
  event.preventDefault();
  const typed = nextField?.typed.pop() ?? "";
  nextField?.typed.push(event.inputType === "deleteContentBackward" ? typed.slice(0, -1) : typed + (event.data ?? ""));
}

function goToNextField() {
  const [field, [typed, ...later] = []] = [document.getElementById(nextField?.id ?? ""), nextField?.typed];
  nextField = null;
  if (!isField(field)) return;
  focusField(field);
  if (typed && !(field instanceof HTMLSelectElement)) {
    field.value = field instanceof HTMLInputElement ? typed : `${field.value}\n${typed}`.trimStart();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (later.length) saveAndGoOn(field, later);
}

page.addEventListener("beforeinput", holdTyping);
find("#left", HTMLElement).addEventListener("click", followLeft);
addEventListener("keydown", onReviewKey);
addEventListener("decided", () => shownName && refreshPage().catch(() => undefined));
addEventListener("hashchange", saveEdited);
start({
  async load(name) {
    const { markup, version } = await fetchPage(name).catch((error) => {
      nextField = null;
      throw error;
    });
    if (markup) [liveMarkup, versions.ofPage] = [liveIn(markup), version];
    return markup;
  },
  onShown() {
    goToNextField();
    refreshIfOld();
  },
});
poll();
