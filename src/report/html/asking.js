// Asks the server of `grader review`, and shows how the review stands.

import { find } from "./place.js";

/**
 * @typedef {object} Status
 * @property {number} version rises with each change of the marks
 * @property {string[]} left the keys of those who wait for a decision
 * @property {string} progress
 * @property {string[]} problems
 * @property {string[]} warnings
 *
 * @typedef {{status: Status, markup?: string | null, comments?: string[], remark?: string, saved?: string}} Answer
 */

const NO_SERVER = "The review has ended, or was started again. Open the address that `grader review` printed last.";

/** @type {Status} */
export let standing = { version: -1, left: [], progress: "", problems: [], warnings: [] };
/** @type {Promise<unknown>} */
let lastQuestion = Promise.resolve();

/**
 * Leaves the same texts alone, so that a screen reader does not read them out again.
 * @param {Element} parent
 * @param {string} tag
 * @param {string[]} texts
 */
function showTexts(parent, tag, texts) {
  if (parent.textContent === texts.join("")) return;
  parent.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement(tag), { textContent })));
}

/** @param {Status} status */
function showStatus(status) {
  standing = status;
  const left = find("#left", HTMLAnchorElement);
  left.textContent = status.left.length ? `${status.left.length} left to settle` : "Nobody left to settle";
  if (status.left.length) left.href = `#student/${status.left[0]}`;
  else left.removeAttribute("href");
  find("#progress", HTMLElement).textContent = status.progress;
  showTexts(find("#problems", HTMLElement), "p", status.problems);
  find("#warnings", HTMLElement).hidden = status.warnings.length === 0;
  find("#warnings summary", HTMLElement).textContent = status.warnings[0] ?? "";
  find("#warnings summary", HTMLElement).dataset.count = String(status.warnings.length);
  showTexts(find("#warnings ul", HTMLElement), "li", status.warnings.slice(1));
}

/**
 * @param {unknown} question
 * @returns {Promise<Answer>}
 */
async function send(question) {
  // A change that is sent as the tab closes must still arrive.
  const options = { method: "POST", body: JSON.stringify(question), keepalive: document.hidden };
  const reply = await fetch("ask", options).catch(() => null);
  if (!reply || reply.status === 403) {
    showStatus({ ...standing, progress: "", problems: [NO_SERVER] });
    throw new Error("the server cannot be reached.");
  }
  if (!reply.ok) throw new Error(await reply.text());
  /** @type {Answer} */
  const answer = await reply.json();
  showStatus(answer.status);
  return answer;
}

/**
 * Questions go one at a time, so that a page is never older than a change that came before it.
 * @param {() => unknown} question called when its turn comes
 * @param {(answer: Answer) => void} [onAnswer] called before the next turn
 */
export function ask(question, onAnswer) {
  const asked = lastQuestion.then(async () => {
    const answer = await send(question());
    onAnswer?.(answer);
    return answer;
  });
  lastQuestion = asked.catch(() => null);
  return asked;
}
