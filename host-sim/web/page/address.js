// The address holds a view and its settings, as in #make?grid=hex&seed=7.

export function readAddress() {
  const [, view, query] = location.hash.match(/^#([^?]*)\??(.*)/s) ?? [];
  return { view, settings: new URLSearchParams(query) };
}

/**
 * @param {string} view
 * @param {[string, string][]} settings
 * @param {unknown} [state] What outlasts a reload, but is no part of the link.
 */
export function writeAddress(view, settings, state = null) {
  const hash = `#${view}?${new URLSearchParams(settings)}`;
  document.querySelector(`nav a[href^="#${view}"]`)?.setAttribute("href", hash);
  if (!document.getElementById(`${view}-view`)?.hidden) history.replaceState(state, "", hash);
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
      // A value that the list lacks is kept, so that it is used or refused, and not passed over.
      const isListed = [...control.options].some((option) => option.value === value);
      if (value && !isListed) control.add(new Option(value, value));
      if (value) control.value = value;
    } else if (control.type === "checkbox") {
      control.checked = value !== null && !/^(no|off|false|0)$/i.test(value);
    } else {
      control.value = value ?? "";
    }
  }
}

export const randomSeed = () => String(Math.floor(Math.random() * 1_000_000));
