// The address holds a view and its settings, as in #make?grid=hex&seed=7.

import { checksum, encode } from "./bytes.js";
import { keep, recall } from "./memory.js";

export function readAddress() {
  const [, view, query] = location.hash.match(/^#([^?]*)\??(.*)/s) ?? [];
  return { view, settings: new URLSearchParams(query) };
}

/**
 * @param {string} view
 * @param {[string, string][]} settings
 * @param {object} [options]
 * @param {unknown} [options.state] What outlasts a reload, but is no part of the link.
 * @param {boolean} [options.isStep] Whether Back should return to the address that is there now.
 */
export function writeAddress(view, settings, { state = null, isStep = false } = {}) {
  const hash = `#${view}?${new URLSearchParams(settings)}`;
  keep(`${view}-address`, hash);
  aimTab(view, hash);
  if (document.getElementById(`${view}-view`)?.hidden) return;
  if (isStep && hash !== location.hash) history.pushState(state, "", hash);
  else history.replaceState(state, "", hash);
}

/** A view's tab leads to its last settings. @param {string} view @param {string} [hash] */
export function aimTab(view, hash = recall(`${view}-address`)) {
  if (hash) document.getElementById(`${view}-tab`)?.setAttribute("href", hash);
}

/** @param {[string, string][]} settings */
const sumOf = (settings) => checksum(encode(String(new URLSearchParams(settings))));

/**
 * The checksum comes first, so that a link that is cut short keeps it.
 * @param {[string, string][]} settings @returns {[string, string][]}
 */
export const sealed = (settings) => [["check", sumOf(settings)], ...settings];

/** A link that is typed by hand needs no checksum. @param {URLSearchParams} link */
export function isDamaged(link) {
  const rest = [...link].filter(([key]) => key !== "check");
  return link.has("check") && link.get("check") !== sumOf(rest);
}

/**
 * Sets the controls from a link. One that the link leaves out is off or empty, or keeps its default.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} settings
 */
export function fillForm(form, settings) {
  form.reset();
  for (const control of form.querySelectorAll("input[name], select[name]")) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    const value = settings.get(control.name);
    if (control instanceof HTMLSelectElement) {
      if (value) choose(control, value);
    } else if (control.type === "checkbox") {
      control.checked = value !== null && !/^(no|off|false|0)$/i.test(value);
    } else {
      control.value = value ?? "";
    }
  }
}

/**
 * A value that the list lacks is kept, so that it is used or refused, and not passed over.
 * @param {HTMLSelectElement} list @param {string} value
 */
export function choose(list, value) {
  if (![...list.options].some((option) => option.value === value))
    list.add(new Option(value, value));
  list.value = value;
}

export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));
