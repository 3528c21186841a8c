// Saves a field of the decisions when it changes, and keeps what is being typed.

import { find } from "./place.js";
import { page } from "./pages.js";
import { ask } from "./asking.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/**
 * What each field last sent, and whether that was saved.
 * @type {WeakMap<Field, {value: string, isSaved: Promise<boolean>}>}
 */
const inFlight = new WeakMap();
/**
 * The refusal has told the teacher what the file holds, so their next try may replace that.
 * @type {WeakSet<Field>}
 */
const justRefused = new WeakSet();

/**
 * @param {EventTarget | null} element
 * @returns {element is Field}
 */
export function isField(element) {
  return element instanceof HTMLElement && element.dataset.saved !== undefined;
}

/** @param {ParentNode} parent */
export function fieldsIn(parent) {
  return [...parent.querySelectorAll("[data-saved]")].filter(isField);
}

/** @param {Field} field */
export function isEdited(field) {
  return field.value.trim() !== field.dataset.saved;
}

/**
 * Gives a field what the server has. One that is being edited keeps its text, and still knows what
 * it showed at first, so that the server can tell if that was changed meanwhile.
 * @param {Field} field
 * @param {Field} fresh
 */
export function updateField(field, fresh) {
  field.toggleAttribute("data-awaited", fresh.hasAttribute("data-awaited"));
  if (!fresh.parentElement?.querySelector(".keep")) field.parentElement?.querySelector(".keep")?.setAttribute("hidden", "");
  const wasRefused = justRefused.delete(field);
  if (isEdited(field) && !wasRefused) return;
  if (!wasRefused && field.value.trim() !== fresh.value) {
    const value = fresh.value;
    if (field instanceof HTMLSelectElement) field.replaceChildren(...fresh.children);
    field.value = value;
  }
  field.dataset.saved = fresh.dataset.saved;
}

/**
 * @param {Field} field
 * @param {string} refusal empty if it was saved
 */
function showOutcome(field, refusal, remark = "") {
  const alert = find("#refusal", HTMLElement);
  const identity = `${field.closest(".fields")?.getAttribute("data-students")}${field.id}`;
  if (refusal) {
    field.setAttribute("aria-invalid", "true");
    justRefused.add(field);
    Object.assign(alert, { textContent: refusal, hidden: false }).dataset.field = identity;
  } else {
    field.removeAttribute("aria-invalid");
    if (alert.dataset.field === identity) alert.hidden = true;
  }
  find("#saved", HTMLOutputElement).value = refusal ? "" : `Saved. ${remark}`.trim();
}

/**
 * Resolves to whether the decisions now hold the field's value. The page hears of it as `decided`.
 * @param {Field} field
 * @returns {Promise<boolean>}
 */
export function save(field) {
  const [value, sent] = [field.value.trim(), inFlight.get(field)];
  if (sent?.value === value) return sent.isSaved;
  const form = field.closest(".fields");
  if (!(form instanceof HTMLElement) || (!sent && !isEdited(field))) {
    if (field.hasAttribute("aria-invalid")) showOutcome(field, "");
    return Promise.resolve(true);
  }
  const subject = `${page.querySelector("header")?.dataset.title}, ${field.labels?.[0]?.textContent}`;
  const change = () => ({
    decide: {
      students: JSON.parse(form.dataset.students ?? "[]"),
      group: form.dataset.group,
      hand_ins: form.dataset.handIns,
      part: field.dataset.part ? Number(field.dataset.part) : null,
      column: field.name,
      was: field.dataset.saved,
      value,
    },
  });
  find("#saved", HTMLOutputElement).value = "Saving…";
  const asked = ask(change, ({ remark, saved = value }) => {
    field.dataset.saved = saved;
    if (saved !== value && field.value.trim() === value) field.value = saved;
    showOutcome(field, "", remark);
  });
  const isSaved = asked.then(
    () => true,
    (error) => {
      showOutcome(field, `Not saved (${subject}): ${error.message}`);
      return false;
    },
  );
  inFlight.set(field, { value, isSaved });
  isSaved.then(() => {
    if (inFlight.get(field)?.isSaved === isSaved) inFlight.delete(field);
    dispatchEvent(new Event("decided"));
  });
  return isSaved;
}

/** For when the page is left with the cursor still in a field. */
export function saveEdited() {
  for (const field of fieldsIn(page)) if (isEdited(field) && !field.hasAttribute("aria-invalid")) save(field);
}

// A value that was refused is not sent again unasked, as it could replace an edit made meanwhile.
page.addEventListener("focusout", ({ target }) => {
  if (isField(target) && !target.hasAttribute("aria-invalid")) save(target);
});
page.addEventListener("input", ({ target }) => {
  if (!isField(target)) return;
  target.removeAttribute("aria-invalid");
  if (target instanceof HTMLSelectElement) save(target);
});
page.addEventListener("click", ({ target }) => {
  const field = target instanceof Element && target.matches(".keep") && target.parentElement?.querySelector("input");
  if (!field) return;
  field.value = field.placeholder;
  field.focus();
  save(field);
});
document.addEventListener("visibilitychange", saveEdited);
addEventListener("beforeunload", (event) => {
  saveEdited();
  if (fieldsIn(page).some(isEdited)) event.preventDefault();
});
