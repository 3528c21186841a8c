// Shows the page that the address names, and leads from one page to the next and back to the class.

import { find, findAll, parse, place, remember } from "./place.js";
import { search, showAllRows } from "./grid.js";

/**
 * @typedef {object} Supplier where the pages come from
 * @property {(name: string) => Promise<HTMLElement | null>} load
 * @property {() => void} [onShown] called once a page or the class is in view
 */

const PAGE_LINKS = 'a[href^="#student/"], a[href^="#mistake/"]';
/** In these, the arrow keys scroll or move the cursor. */
const USES_ARROWS = "input, textarea, select, table, pre, .wide, .source";

export const classPage = find("#class", HTMLElement);
export const page = find("#page", HTMLElement);
const pageFrame = find("#student", HTMLElement);
const gridFrame = find("#students .tall", HTMLElement);
const classTitle = document.title;
/** The name of the page in view, such as `student/KEY`; empty for the class. */
export let shownName = "";

/** @param {Element} link */
const nameOf = (link) => link.getAttribute("href")?.slice(1) ?? "";

/** @param {ParentNode} list */
const linksIn = (list) => findAll(list, PAGE_LINKS, HTMLAnchorElement);

/** The name in the address, which a person may have mistyped. */
export function addressedName() {
  const name = /^#(student|mistake)\//.test(location.hash) ? location.hash.slice(1) : "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/**
 * Previous and Next follow the list in which a link stands, as it is now: decisions may shorten it.
 * @param {HTMLAnchorElement} link
 */
function followListOf(link) {
  const list = link.closest("[data-list]");
  if (!(list instanceof HTMLElement)) return;
  const links = linksIn(list);
  const names = links.map(nameOf);
  // A student may be listed twice, and counts where the reader came in or next after that.
  const after = new Set(names.slice(links.indexOf(link)));
  const pages = [...new Set(names.filter((name) => !after.has(name))), ...after];
  remember({ list: { id: list.id, title: list.dataset.list ?? "", pages } });
}

/** The list that the page in view is in: the one that was followed, or else its usual one. */
function currentList() {
  if (place.list?.pages.includes(shownName)) return place.list;
  const list = document.getElementById(shownName.startsWith("mistake/") ? "mistakes" : "students");
  return { id: list?.id ?? "", title: list?.dataset.list ?? "", pages: list ? linksIn(list).map(nameOf) : [] };
}

function showNeighbours() {
  const { title, pages } = currentList();
  const at = pages.indexOf(shownName);
  find("#position", HTMLElement).textContent = at < 0 ? "" : `${at + 1} of ${pages.length} · ${title}`;
  for (const [selector, name] of [["#previous", pages[at - 1]], ["#next", pages[at + 1]]]) {
    const link = find(selector, HTMLAnchorElement);
    if (name) link.href = `#${name}`;
    else link.removeAttribute("href");
  }
}

/**
 * Puts each source in its place, from `markup` itself or else from the end of the file.
 * @param {HTMLElement} markup
 */
export function withSources(markup) {
  for (const slot of findAll(markup, "[data-source]", HTMLElement)) {
    const id = `source/${slot.dataset.source}`;
    const stored = markup.ownerDocument.getElementById(id) ?? document.getElementById(id);
    if (stored instanceof HTMLScriptElement) slot.append(...parse(stored.text).children);
    if (!slot.firstChild) slot.append(stored ? "The hand-in has no text to show." : "The folder's copy of this hand-in is missing or damaged.");
  }
  for (const stored of markup.querySelectorAll("script")) stored.remove();
  return markup;
}

/** @param {Element} element */
export function reveal(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

function unfoldParts() {
  const parts = findAll(page, ".part-details", HTMLDetailsElement);
  for (const part of parts) part.open ||= place.opensAllParts;
  const button = find("#unfold", HTMLButtonElement);
  button.hidden = parts.length === 0;
  button.setAttribute("aria-pressed", String(place.opensAllParts));
}

/** @param {HTMLElement} markup */
export function fillPage(markup) {
  page.replaceChildren(...markup.children);
  document.title = `${find("#heading", HTMLElement).dataset.title} · ${classTitle}`;
  unfoldParts();
  for (const source of findAll(page, ".source", HTMLElement)) {
    const line = source.querySelector(".noted");
    if (line instanceof HTMLElement) source.scrollTop = line.offsetTop - source.clientHeight / 2;
  }
}

/** Brings back the scroll position, and the focus to the link of the page that was last in view. */
function returnToClass() {
  const lists = [currentList().id, "students"].map((id) => document.getElementById(id));
  const links = lists.flatMap((list) => (list && classPage.contains(list) ? linksIn(list) : []));
  const link = links.find((it) => nameOf(it) === shownName);
  if (link?.closest("tr")?.hidden) showAllRows();
  if (link) reveal(link);
  const [top, gridTop, gridLeft] = place.scroll;
  scrollTo(0, top);
  gridFrame.scrollTo(gridLeft, gridTop);
  link?.focus({ preventScroll: true });
  link?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function rememberScroll() {
  remember(classPage.hidden ? {} : { scroll: [scrollY, gridFrame.scrollTop, gridFrame.scrollLeft] });
}

/** @param {Supplier} supplier */
async function showAddressed(supplier) {
  const name = addressedName();
  // A supplier that fails says why itself, and the page in view stays.
  const markup = name ? await supplier.load(name).catch(() => undefined) : null;
  if (markup === undefined || name !== addressedName()) return;
  const unknown = find("#unknown", HTMLElement);
  unknown.hidden = !name || markup !== null;
  unknown.textContent = name.startsWith("mistake/")
    ? "This class has no such group. The groups change when programs are judged again."
    : `This class has no ${name.replace("/", " “")}”. The address may be mistyped, or from another run.`;
  classPage.hidden = markup !== null;
  pageFrame.hidden = markup === null;
  if (markup) {
    shownName = name;
    fillPage(markup);
    showNeighbours();
    find("#page h1", HTMLElement).focus();
  } else {
    document.title = classTitle;
    returnToClass();
    page.replaceChildren();
    shownName = "";
  }
  if (name) scrollTo(0, 0);
  supplier.onShown?.();
}

/**
 * Whether a key is meant for the page, and not for a field or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
  return !(event.ctrlKey || event.altKey || event.metaKey || event.defaultPrevented || isTyping);
}

/** @param {KeyboardEvent} event */
function onPageKey(event) {
  if (!isShortcut(event)) return;
  const isArrowFree = !event.shiftKey && !(event.target instanceof Element && event.target.closest(USES_ARROWS));
  if (classPage.hidden) {
    if (event.key === "Escape") location.hash = "";
    if (event.key === "o") find("#unfold", HTMLElement).click();
    if (event.key === "ArrowLeft" && isArrowFree) find("#previous", HTMLElement).click();
    if (event.key === "ArrowRight" && isArrowFree) find("#next", HTMLElement).click();
  } else if (event.key === "/") {
    event.preventDefault();
    search.focus();
  }
}

/** @param {MouseEvent} event */
function onPageClick({ target }) {
  if (!(target instanceof HTMLElement)) return;
  const link = target.closest(PAGE_LINKS);
  if (link instanceof HTMLAnchorElement) followListOf(link);
  const line = document.getElementById(target.dataset.line ?? "");
  if (line) reveal(line);
  line?.scrollIntoView({ block: "nearest" });
  if (target.id === "unfold") {
    remember({ opensAllParts: !place.opensAllParts });
    unfoldParts();
  }
}

/** @param {Supplier} supplier */
export function start(supplier) {
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    rememberScroll();
    showAddressed(supplier);
  });
  addEventListener("beforeunload", rememberScroll);
  addEventListener("keydown", onPageKey);
  addEventListener("click", onPageClick);
  showAddressed(supplier);
}
