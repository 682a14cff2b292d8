// The library's messages speak of flags. Here they get the page's labels, and a place beside their cause.

import { byId } from "./dom.js";

/** @typedef {(option: string) => Element | null | undefined} FindControl */

/** Advice that is different on the page. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/; for others, give --.*/, "; click the picture to choose others"],
  [/give --(start|goal) as a pixel of/, "click the $1 in"],
  [/use --start and --goal in its place/, "take it out, and click the ends"],
  [/, (or generate the maze with|or make it again with|with any) --.*/, ""],
  [/: give one that can with --font.*/, "; the hedgerow command takes other fonts"],
  [/--algorithm (\S+) is/, "the $1 algorithm is"],
  [/(?:give )?--(wall|origin|format) (?!is |names )(?:'(.+?)'(?=;|$)|(\S+))/g, "set --$1 to $2$3"],
  [/, such as a4-landscape or a3-landscape/, ""],
  [/^the (stl|dxf) format cannot hold (.*?):.*/, "this kind of file cannot hold $2"],
  [/^only a square grid can be woven/, "bridges need a square grid"],
  [/: cell \d.* cannot be joined to [^;]*/, ""],
  [/ from 1 to the limit of 65535$/, " from 1; a maze here has up to 250,000 cells"],
  [/, or the JSON or packed output of `generate`/, ", or Hedgerow's own JSON"],
  [/`(dark|light)`/g, "$1"],
];
const FLAG = /(?<=^|\s)(give |add )?--([a-z][a-z-]+)/g;

/** @param {Element} control */
function labelOf(control) {
  const words = [...(control.closest("label")?.childNodes ?? [])];
  const own = words.filter((node) => node instanceof Text).map((node) => node.data);
  return own.join("").trim();
}

/** @param {string} message @param {FindControl} find */
export function reword(message, find) {
  // Later lines quote the user's file, in which the page marks the place itself.
  const [first] = message.split("\n");
  let line = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), first);
  if (find("invert-mask")?.matches(":checked"))
    line = line.replace(/for a dark shape.*or else /, "");
  const labelled = line.replace(FLAG, (whole, verb = "", option) => {
    const control = find(option);
    if (!control || !labelOf(control)) return whole;
    return `${verb && control.matches("[type=checkbox]") ? "tick " : verb}“${labelOf(control)}”`;
  });
  // A file's name keeps its case.
  return labelled.replace(/^[a-z]+[ ,]/, (word) => word[0].toUpperCase() + word.slice(1));
}

/** A paragraph that shows an error: under the control that causes it, or else where the page has it. */
export class ErrorLine {
  /** @type {Element | undefined} */
  #cause;
  #home = document.createComment("");

  /** @param {string} id @param {Element} scope It moves only to the controls in this. */
  constructor(id, scope) {
    this.element = byId(id, HTMLElement);
    this.element.before(this.#home);
    this.scope = scope;
  }

  clear() {
    this.#cause?.removeAttribute("aria-invalid");
    this.#cause?.removeAttribute("aria-describedby");
    this.#cause = undefined;
    this.element.textContent = "";
    this.#home.after(this.element);
  }

  /** @param {string} message @param {FindControl} [find] */
  show(message, find = () => null, { keepsCase = false } = {}) {
    this.clear();
    const [blame = "", blamed] = message.match(/^--([a-z\d-]+): /) ?? [];
    const text = message.slice(blame.length);
    const named = [...text.split("\n")[0].matchAll(FLAG)].map((match) => match[2]);
    const cause = [blamed, ...named].map((option) => option && find(option)).find(Boolean);
    const isHere = cause instanceof Element && this.scope.contains(cause);
    const label = blamed && cause instanceof Element && !isHere ? labelOf(cause) : "";
    this.element.textContent = (label && `“${label}”: `) + (keepsCase ? text : reword(text, find));
    if (!isHere) return;

    this.#cause = cause;
    cause.setAttribute("aria-invalid", "true");
    cause.setAttribute("aria-describedby", this.element.id);
    (cause.closest("label") ?? cause).after(this.element);
    cause.closest("details")?.setAttribute("open", "");
  }

  /** Scrolls no farther than it must. */
  reveal() {
    if (this.element.textContent) this.element.scrollIntoView({ block: "nearest" });
  }
}
