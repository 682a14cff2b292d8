import { byId } from "./dom.js";

/** One byte more than the library takes, so that it gives the message and no more is read. */
const MOST_READ_BYTES = 20_000_001;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Iterable<number>} bytes */
export const toBase64 = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** Bytes that the build has put in the page. @param {string} id */
export const embedded = (id) => fromBase64(byId(id, HTMLScriptElement).text);

/** @param {Blob} file */
export const bytesOf = async (file) =>
  new Uint8Array(await file.slice(0, MOST_READ_BYTES).arrayBuffer());

/** A file's name as a command takes it. @param {File} file */
export const nameOf = (file) => (file.name.startsWith("-") ? `./${file.name}` : file.name);

/** Bytes that the build has compressed and put in the page. @param {string} id */
export async function unpack(id) {
  const unpacked = new Blob([embedded(id)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** @type {Record<string, string>} */
const MEDIA_TYPES = { svg: "image/svg+xml", png: "image/png", pdf: "application/pdf" };

/** @typedef {{ file: string, bytes: import("./engine.js").Bytes }} Named */

/** @param {Named} named */
function urlOf({ file, bytes }) {
  const type = MEDIA_TYPES[file.slice(-3)] ?? "application/octet-stream";
  return URL.createObjectURL(new Blob([bytes], { type }));
}

/** @param {HTMLImageElement} picture @param {Named} named */
export function showIn(picture, named) {
  URL.revokeObjectURL(picture.src);
  picture.src = urlOf(named);
}

/** @param {Named} named */
export function download(named) {
  const href = urlOf(named);
  const name = named.file.replace(/^\.\//, "");
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const encode = (text) => new TextEncoder().encode(text);

/** FNV-1a, which shows up an accident but not a forgery. @param {Uint8Array} bytes */
export const checksum = (bytes) =>
  (bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(36);
