// The box that holds a maze's text, with a mark at the place of an error.

import { byId, element } from "./dom.js";

export class Editor {
  box = byId("solve-text", HTMLTextAreaElement);
  /** It lies behind the box, and holds an unseen copy of one line. */
  shadow = byId("solve-mark", HTMLElement);
  link = byId("solve-go", HTMLButtonElement);
  /** The length of the text that the last edit was made over. */
  selected = 0;

  constructor() {
    this.box.onbeforeinput = () => {
      this.selected = this.box.selectionEnd - this.box.selectionStart;
    };
    this.box.onscroll = () => this.align();
  }

  /** Whether the last edit has made another maze, and not mended this one. @param {string} before */
  hasReplaced(before) {
    const wasSelected = 2 * this.selected > before.length;
    this.selected = 0;
    return wasSelected || isMuchChanged(before, this.box.value);
  }

  align() {
    this.shadow.style.translate = `${-this.box.scrollLeft}px ${-this.box.scrollTop}px`;
  }

  unmark() {
    this.shadow.replaceChildren();
    this.link.hidden = true;
  }

  /** Both count from 1. With no column, the whole line is marked. @param {number} line @param {number} [column] */
  mark(line, column) {
    const { box, shadow } = this;
    const above = box.value.split("\n", line);
    if (!box.value || above.length < line) return;
    const letters = [...(above.pop() ?? "")];
    const before = letters.splice(0, (column ?? 1) - 1).join("");
    const culprit = letters.slice(0, column ? 1 : undefined).join("");
    const mark = element("mark", culprit || " ");
    shadow.replaceChildren(before, mark);
    shadow.style.setProperty("--above", String(above.length));

    const scroll = () => {
      box.scrollTop = shadow.offsetTop - box.clientHeight / 2;
      box.scrollLeft = mark.offsetLeft - box.clientWidth / 2;
      this.align();
    };
    // One who is typing keeps their place.
    if (document.activeElement === box) this.align();
    else scroll();

    const start = above.reduce((sum, text) => sum + text.length + 1, before.length);
    this.link.hidden = false;
    this.link.textContent = `Go to line ${line}${column ? `, column ${column}` : ""}`;
    this.link.onclick = () => {
      box.focus();
      box.setSelectionRange(start, start + culprit.length);
      scroll();
    };
  }
}

/**
 * Whether over half of the text, or three rows of it, have changed.
 * @param {string} before @param {string} after
 */
function isMuchChanged(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const changes = [before, after].map((text) => text.slice(head, text.length - tail));
  return 2 * changes[0].length > before.length || changes.some((text) => /\n.*\n/.test(text));
}
