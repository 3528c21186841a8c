// Sorts and searches the grid of students.

import { find, findAll, place, remember } from "./place.js";

/** Letters that are not a plain letter with an accent, as people type them without the key. */
const PLAIN_LETTERS = new Map(
  Object.entries({
    ı: "i", ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ŋ: "n", ə: "e", ɛ: "e", ɔ: "o", ɓ: "b", ɗ: "d", ƙ: "k",
    þ: "th", ß: "ss", æ: "ae", œ: "oe", ς: "σ",
  }),
);

const grid = find("#grid", HTMLTableElement);
const gridBody = find("#grid tbody", HTMLTableSectionElement);
const more = find("#more", HTMLButtonElement);
const headers = [...grid.rows[0].cells];
const collator = new Intl.Collator(undefined, { numeric: true });
export const search = find("#search", HTMLInputElement);

/**
 * Text as a search compares it: without case, accents and apostrophes.
 * @param {string} text
 */
export function folded(text) {
  const bare = text.normalize("NFKD").replace(/[\p{M}'’ʻʼ]/gu, "").toLowerCase();
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS.get(letter) ?? letter);
}

/** @type {{row: HTMLTableRowElement, words: string}[]} */
let students = [];

/** Rows past the first are hidden and not removed, so that they are printed. */
function showRows() {
  const wanted = folded(place.search).split(/\s+/);
  const rows = students.filter(({ words }) => wanted.every((word) => words.includes(word))).map(({ row }) => row);
  const shown = place.showsAllRows ? rows.length : Math.min(rows.length, Number(grid.dataset.firstRows));
  rows.forEach((row, at) => (row.hidden = at >= shown));
  gridBody.replaceChildren(...rows);
  more.hidden = shown === rows.length;
  more.textContent = `Show all ${rows.length}`;
  const count = find("#count", HTMLOutputElement);
  count.value = shown < students.length ? `${shown} of ${students.length} shown` : "";
  count.dataset.printed = rows.length < students.length ? `${rows.length} of ${students.length}: “${place.search}”` : "";
}

/** @param {{column: number, direction: number}} sort */
function sortBy({ column, direction }) {
  const header = headers[column];
  if (!header) return;
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const isNumber = header.classList.contains("number");
  /** @param {HTMLTableRowElement} row */
  const valueIn = (row) => row.cells[column].textContent ?? "";
  students.sort((first, second) => {
    const [a, b] = [valueIn(first.row), valueIn(second.row)];
    // No mark is not a low mark, so it goes last either way.
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return direction * (isNumber ? Number(a) - Number(b) : collator.compare(a, b));
  });
}

/**
 * Shows the rows of the grid in `page`, sorted and searched as the reader left them.
 * @param {ParentNode} page
 */
export function takeRows(page) {
  students = findAll(page, "#grid tbody tr", HTMLTableRowElement).map((row) => {
    const described = [0, 1, 2].map((at) => row.cells[at].textContent);
    return { row, words: folded(described.join(" ")) };
  });
  place.sorts.forEach(sortBy);
  showRows();
}

export function showAllRows() {
  remember({ showsAllRows: true });
  showRows();
}

for (const header of headers) {
  header.addEventListener("click", () => {
    const sort = { column: header.cellIndex, direction: header.getAttribute("aria-sort") === "ascending" ? -1 : 1 };
    remember({ sorts: [...place.sorts.filter(({ column }) => column !== sort.column), sort] });
    grid.parentElement?.scrollTo({ top: 0 });
    sortBy(sort);
    showRows();
  });
}
search.addEventListener("input", () => {
  remember({ search: search.value });
  showRows();
});
more.addEventListener("click", () => {
  const firstNew = find("#grid tbody tr[hidden] a", HTMLAnchorElement);
  showAllRows();
  firstNew.focus();
});
search.value = place.search;
takeRows(document);
