// The form of a book in Make, with its chapters.

import { fillForm } from "./address.js";
import { byId, controlIn, flagsOf, offer, without } from "./dom.js";

const MOST_CHAPTERS = 50;
/** The controls of chapter 2 are named as in `count-2`. */
const CHAPTER_FIELDS = ["chapter", "count", "levels", "grid", "shape"];
/** A chapter's shape takes the place of these. */
const OUTLINE_OPTIONS = ["text", "mask", "invert-mask", "join-mask", "columns", "rows"];

export class Book {
  form = byId("book", HTMLFormElement);
  chapters = byId("chapters", HTMLElement);
  adder = byId("chapter-add", HTMLButtonElement);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.adder.onclick = () => {
      const [chapter, count, levels] = this.add().querySelectorAll("input");
      const nth = this.chapters.children.length;
      chapter.value = `Chapter ${nth}`;
      if (nth === 1) {
        count.value = byId("count", HTMLInputElement).value;
        levels.value = byId("levels", HTMLInputElement).value;
      }
      chapter.select();
      onChange();
    };
  }

  /** @param {URLSearchParams} link */
  follow(link) {
    this.chapters.replaceChildren();
    const isInLink = (/** @type {number} */ nth) =>
      CHAPTER_FIELDS.some((field) => link.has(`${field}-${nth}`));
    const numbers = Array.from({ length: MOST_CHAPTERS }, (_, nth) => nth + 1);
    for (let left = numbers.findLast(isInLink) ?? 0; left > 0; left--) this.add();
    this.renumber();
    fillForm(this.form, link);
    if (this.chapters.children.length > 0) byId("book-card", HTMLDetailsElement).open = true;
  }

  add() {
    const row = byId("chapter", HTMLTemplateElement).content.children[0].cloneNode(true);
    if (!(row instanceof HTMLElement)) throw new Error("the page lacks a chapter");
    row.querySelector("button")?.addEventListener("click", () => {
      row.remove();
      this.renumber();
      this.adder.focus();
      this.onChange();
    });
    this.chapters.append(row);
    this.renumber();
    return row;
  }

  renumber() {
    const rows = [...this.chapters.children];
    for (const [nth, row] of rows.entries()) {
      for (const [place, control] of row.querySelectorAll("input, select").entries())
        control.setAttribute("name", `${CHAPTER_FIELDS[place]}-${nth + 1}`);
    }
    offer("whole-book", rows.length === 0);
    this.adder.disabled = rows.length >= MOST_CHAPTERS;
  }

  /** The control of a chapter or of the book that sets an option. @param {string} option @param {number | null} block */
  find(option, block) {
    const field = option === "level" ? "levels" : option;
    const nth = (block ?? this.chapters.children.length - 1) + 1;
    return controlIn(this.form, `${field}-${nth}`) ?? controlIn(this.form, field);
  }

  /** The flags of each chapter, or of the whole. @param {import("./dom.js").Flag[]} maze */
  blocks(maze) {
    const flags = flagsOf(this.form);
    const common = flags.filter(([name]) => !/-\d+$/.test(name));
    const ownOf = (/** @type {unknown} */ _, /** @type {number} */ nth) =>
      flags.filter(([name]) => name.endsWith(`-${nth + 1}`));
    const chapters = [...this.chapters.children].map(ownOf);
    // The solution is ticked to check a maze, and would give the puzzles away.
    const puzzle = without(maze, "solution");
    return (chapters.length > 0 ? chapters : [[]]).map((own) => over(puzzle, [...common, ...own]));
  }
}

/** @param {import("./dom.js").Flag[]} maze @param {import("./dom.js").Flag[]} fields */
function over(maze, fields) {
  const own = new Map(
    fields.map(([name, value]) => [name.replace(/-\d+$/, "").replace("levels", "level"), value]),
  );
  const replaced = [...own.keys(), ...(own.has("shape") ? OUTLINE_OPTIONS : [])];
  if (own.delete("grow") && own.has("level")) replaced.push("columns", "rows");
  if (own.get("grid") === "polar") replaced.push("columns");
  return [...without(maze, ...replaced), ...own];
}
