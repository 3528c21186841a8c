// Finding elements, and the reader's place, which the browser keeps over a reload.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function findAll(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((it) => (it instanceof type ? [it] : []));
}

/**
 * For markup that the grader wrote, in which all text is escaped.
 * @param {string} markup
 */
export function parse(markup) {
  return new DOMParser().parseFromString(`<body>${markup}`, "text/html").body;
}

/**
 * @typedef {object} Place
 * @property {string} search
 * @property {{column: number, direction: number}[]} sorts the latest last
 * @property {boolean} showsAllRows
 * @property {boolean} opensAllParts
 * @property {number[]} scroll of the class's page, and of the grid down and across
 * @property {{id: string, title: string, pages: string[]} | null} list what Previous and Next follow
 */

/** @type {Place} */
export const place = {
  search: "",
  sorts: [],
  showsAllRows: false,
  opensAllParts: false,
  scroll: [0, 0, 0],
  list: null,
  ...history.state,
};

/** @param {Partial<Place>} changes */
export function remember(changes = {}) {
  history.replaceState(Object.assign(place, changes), "");
}
