// Sets the two programs of a pair side by side when it is first opened.

/** @typedef {{file: number, lines: number[]}} SharedLines */

const PASSAGE_COLOURS = 4;

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
function listingElement(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * One author's sources, a line an element, with the passages marked.
 * @param {HTMLTemplateElement} author
 * @param {SharedLines[]} passages
 */
function markedListing(author, passages) {
  const listing = listingElement("div", "sources");
  listing.tabIndex = 0;
  const files = [...author.content.children].map((source) => {
    const file = listingElement("ol", "lines");
    for (const line of (source.textContent ?? "").replace(/\n$/, "").split("\n")) {
      file.append(listingElement("li", "", line));
    }
    listing.append(listingElement("h3", "", source.getAttribute("data-name") ?? ""), file);
    return [...file.children];
  });
  passages.forEach(({ file, lines }, index) => {
    for (const number of lines) {
      const line = files[file][number - 1];
      if (!line || line.hasAttribute("data-passage")) continue;
      line.className = `shared-${index % PASSAGE_COLOURS}`;
      line.setAttribute("data-passage", String(index + 1));
    }
  });
  return listing;
}

/**
 * Scrolls a listing so that a passage starts `offset` pixels below its top.
 * @param {HTMLElement} listing
 * @param {string} passage
 * @param {number} offset
 */
function scrollToPassage(listing, passage, offset) {
  const line = listing.querySelector(`[data-passage="${passage}"]`);
  if (line instanceof HTMLElement) listing.scrollTop = line.offsetTop - offset;
}

/** @param {HTMLDetailsElement} pair */
function showPair(pair) {
  /** @type {SharedLines[][]} */
  const passages = JSON.parse(pair.dataset.passages ?? "[]");
  const both = listingElement("div", "side-by-side");
  const listings = (pair.dataset.authors ?? "").split(" ").map((number, side) => {
    const author = pair.parentElement?.querySelector(`template[data-author="${number}"]`);
    if (!(author instanceof HTMLTemplateElement)) throw new Error(`the page has no author ${number}`);
    both.append(listingElement("b", "author", author.dataset.name));
    return markedListing(author, passages.map((passage) => passage[side]));
  });
  both.append(...listings);
  both.addEventListener("click", ({ target }) => {
    const passage = target instanceof HTMLElement && target.dataset.passage;
    // Selecting text ends with a click too, and must not move it.
    if (!passage || getSelection()?.type === "Range") return;
    for (const listing of listings) scrollToPassage(listing, passage, 60);
  });
  pair.append(both);
  for (const listing of listings) scrollToPassage(listing, "1", 120);
}

for (const pair of document.querySelectorAll("details.pair")) {
  if (pair instanceof HTMLDetailsElement) pair.addEventListener("toggle", () => showPair(pair), { once: true });
}
