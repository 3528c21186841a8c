// Sorts and searches the grid, and shows the page of the student that the address names.

const STUDENT_ADDRESS = "#student/";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

const grid = find("#grid", HTMLTableElement);
const body = find("#grid tbody", HTMLTableSectionElement);
const search = find("#search", HTMLInputElement);
const more = find("#more", HTMLButtonElement);
const classPage = find("#class", HTMLElement);
const studentPage = find("#student", HTMLElement);
const headers = [...grid.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Text as a search compares it: without case and accents.
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

const students = [...body.rows].map((row) => {
  const address = row.querySelector("a")?.getAttribute("href") ?? "";
  const described = [...row.cells].slice(0, 3).map((cell) => cell.textContent);
  return { row, key: address.slice(STUDENT_ADDRESS.length), words: folded(described.join(" ")) };
});
let matching = students;
let mostRows = Number(grid.dataset.firstRows);
let classScroll = 0;
/** @type {string | undefined} */
let shownKey;

function showRows() {
  const wanted = folded(search.value).split(/\s+/);
  matching = students.filter(({ words }) => wanted.every((word) => words.includes(word)));
  const rows = matching.slice(0, mostRows).map(({ row }) => row);
  for (const row of rows) row.hidden = false;
  body.replaceChildren(...rows);
  more.hidden = rows.length === matching.length;
  more.textContent = `Show all ${matching.length}`;
  find("#count", HTMLOutputElement).value =
    rows.length < students.length ? `${rows.length} of ${students.length} shown` : "";
}

/** @param {HTMLTableCellElement} header */
function sortBy(header) {
  grid.parentElement?.scrollTo({ top: 0 });
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const isNumber = header.classList.contains("number");
  /** @param {HTMLTableRowElement} row */
  const valueIn = (row) => row.cells[header.cellIndex].textContent ?? "";
  students.sort((first, second) => {
    const [a, b] = [valueIn(first.row), valueIn(second.row)];
    // No mark is not a low mark, so it goes last either way.
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return direction * (isNumber ? Number(a) - Number(b) : collator.compare(a, b));
  });
  showRows();
}

/**
 * Points a link at a student, or at nothing.
 * @param {string} selector
 * @param {{key: string} | undefined} student
 */
function aim(selector, student) {
  const link = find(selector, HTMLAnchorElement);
  if (student) link.href = STUDENT_ADDRESS + student.key;
  else link.removeAttribute("href");
}

/** The key in the address, which a person may have mistyped. */
function addressedKey() {
  const isStudent = location.hash.startsWith(STUDENT_ADDRESS);
  try {
    return isStudent ? decodeURIComponent(location.hash.slice(STUDENT_ADDRESS.length)) : undefined;
  } catch {
    return undefined;
  }
}

function showPage() {
  const key = addressedKey();
  const page = key === undefined ? null : document.getElementById(`page/${key}`);
  if (!classPage.hidden) classScroll = scrollY;
  classPage.hidden = page !== null;
  studentPage.hidden = page === null;
  if (page instanceof HTMLScriptElement) {
    const parsed = new DOMParser().parseFromString(page.text, "text/html");
    find("#page", HTMLElement).replaceChildren(...parsed.body.children);
    const place = matching.findIndex((student) => student.key === key);
    aim("#previous", matching[place - 1]);
    aim("#next", matching[place + 1]);
    find("#page h1", HTMLElement).focus();
    scrollTo(0, 0);
  } else if (shownKey !== undefined) {
    scrollTo(0, classScroll);
    students.find((student) => student.key === shownKey)?.row.querySelector("a")?.focus();
  }
  shownKey = page ? key : undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.altKey || event.metaKey || event.target === search) return;
  if (classPage.hidden) {
    if (event.key === "Escape") location.hash = "";
    if (event.key === "ArrowLeft") find("#previous", HTMLElement).click();
    if (event.key === "ArrowRight") find("#next", HTMLElement).click();
  } else if (event.key === "/") {
    event.preventDefault();
    search.focus();
  }
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
search.addEventListener("input", showRows);
more.addEventListener("click", () => {
  const firstNew = matching[mostRows];
  mostRows = Infinity;
  showRows();
  firstNew?.row.querySelector("a")?.focus();
});
addEventListener("hashchange", showPage);
addEventListener("keydown", onKey);
showRows();
showPage();
