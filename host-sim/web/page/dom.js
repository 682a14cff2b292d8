/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page lacks #${id}`);
  return found;
}

/**
 * Each control is named after a flag. This gives the names and values of those that are set.
 * @param {HTMLFormElement} form
 * @returns {[string, string][]}
 */
export function settingsOf(form) {
  return [...new FormData(form)].flatMap(([name, value]) =>
    typeof value === "string" && value.trim() ? [[name, value.trim()]] : [],
  );
}

/** @typedef {[string, string | null]} Flag An option, and its value unless it is a switch. */

/** @param {HTMLFormElement} form @returns {Flag[]} */
export function flagsOf(form) {
  return settingsOf(form).map(([name, value]) => {
    const control = form.elements.namedItem(name);
    const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
    return [name, isSwitch ? null : value];
  });
}

/** @param {Flag[]} flags @param {string[]} options */
export const without = (flags, ...options) => flags.filter(([name]) => !options.includes(name));

/** @param {ParentNode} scope @param {string} name */
export const controlIn = (scope, name) => scope.querySelector(`[name="${CSS.escape(name)}"]`);

/** A part of a form that is hidden sets nothing. @param {string} id @param {boolean} isOffered */
export function offer(id, isOffered) {
  Object.assign(byId(id, HTMLFieldSetElement), { hidden: !isOffered, disabled: !isOffered });
}

/** Calls `take` for each file that is chosen with a button. @param {string} id @param {(file: File) => void} take */
export function onChoice(id, take) {
  const chooser = byId(`${id}-file`, HTMLInputElement);
  byId(`${id}-choose`, HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    chooser.value = "";
  };
}

/** Any text among `children` stays text. @param {string} tag @param {(Node | string)[]} children */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
