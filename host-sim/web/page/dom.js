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

/** A checkbox stands for a flag with no value. @param {HTMLFormElement} form */
export function flagsOf(form) {
  return settingsOf(form).flatMap(([name, value]) => {
    const control = form.elements.namedItem(name);
    const isSwitch = control instanceof HTMLInputElement && control.type === "checkbox";
    return isSwitch ? [`--${name}`] : [`--${name}`, value];
  });
}

/** @param {string} url @param {string} name */
export function download(url, name) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
}

/** Any text among `children` stays text. @param {string} tag @param {(Node | string)[]} children */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
