// Offers the lines of earlier comments under the comment that is being written.

import { folded } from "./grid.js";
import { page } from "./pages.js";
import { save } from "./fields.js";

const MOST_OFFERS = 6;

const offers = Object.assign(document.createElement("ul"), { id: "offers", role: "listbox", ariaLabel: "Earlier comments" });
/** @type {string[]} */
let earlierLines = [];
let chosenOffer = -1;

/** @param {string[]} lines the most used first */
export function offerComments(lines) {
  earlierLines = lines;
}

/**
 * The finished lines of a comment, and the one that is being typed.
 * @param {HTMLTextAreaElement} comment
 * @returns {[string[], string]}
 */
function splitComment(comment) {
  const lines = comment.value.split("\n");
  const last = lines[lines.length - 1].trim();
  return earlierLines.includes(last) ? [lines, ""] : [lines.slice(0, -1), last];
}

/** @param {HTMLTextAreaElement} comment */
function showOffers(comment) {
  const [finished, typed] = splitComment(comment);
  const words = folded(typed).split(/\s+/);
  const fitting = earlierLines.filter((line) => !finished.includes(line) && words.every((it) => folded(line).includes(it)));
  const options = fitting.slice(0, MOST_OFFERS).map((textContent, at) => {
    return Object.assign(document.createElement("li"), { textContent, role: "option", id: `offer-${at}` });
  });
  offers.replaceChildren(...options);
  comment.after(offers);
  chooseOffer(comment, -1);
}

/**
 * @param {HTMLTextAreaElement} comment
 * @param {number} at
 */
function chooseOffer(comment, at) {
  chosenOffer = at;
  [...offers.children].forEach((option, index) => option.setAttribute("aria-selected", String(index === at)));
  comment.setAttribute("aria-activedescendant", offers.children[at]?.id ?? "");
}

/**
 * @param {HTMLTextAreaElement} comment
 * @param {Element} option
 */
function takeOffer(comment, option) {
  comment.value = [...splitComment(comment)[0], option.textContent].join("\n");
  save(comment);
  showOffers(comment);
}

for (const type of ["focusin", "input"]) {
  page.addEventListener(type, ({ target }) => target instanceof HTMLTextAreaElement && showOffers(target));
}
page.addEventListener("focusout", () => offers.remove());
// The comment keeps the focus, so that the words typed to find an offer are not saved.
offers.addEventListener("mousedown", (event) => {
  event.preventDefault();
  const [comment, option] = [offers.previousElementSibling, event.target];
  if (comment instanceof HTMLTextAreaElement && option instanceof HTMLLIElement) takeOffer(comment, option);
});
page.addEventListener("keydown", (event) => {
  const comment = event.target;
  if (!(comment instanceof HTMLTextAreaElement) || offers.children.length === 0) return;
  if (event.key === "ArrowDown" && comment.selectionEnd === comment.value.length) {
    chooseOffer(comment, Math.min(chosenOffer + 1, offers.children.length - 1));
  } else if (event.key === "ArrowUp" && chosenOffer >= 0) {
    chooseOffer(comment, chosenOffer - 1);
  } else if (event.key === "Enter" && chosenOffer >= 0) {
    takeOffer(comment, offers.children[chosenOffer]);
    if (event.ctrlKey || event.metaKey) return;
  } else {
    return;
  }
  event.preventDefault();
});
