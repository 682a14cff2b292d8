// What outlasts a reload, and goes when the tab is closed.

import { fromBase64, toBase64 } from "./bytes.js";

/** Browsers give a page about 5 MB. */
const MOST_KEPT_BYTES = 2_000_000;

/** Says whether there was room. If not, the old value is gone too. @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    sessionStorage.removeItem(`hedgerow-${key}`);
    const json = JSON.stringify(value, (_, part) => {
      if (!(part instanceof Uint8Array)) return part;
      if (part.length > MOST_KEPT_BYTES) throw new RangeError();
      return { base64: toBase64(part) };
    });
    sessionStorage.setItem(`hedgerow-${key}`, json);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`hedgerow-${key}`) ?? "null", (_, part) =>
      typeof part?.base64 === "string" ? fromBase64(part.base64) : part,
    );
  } catch {
    return null;
  }
}
