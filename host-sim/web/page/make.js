// Make: a form of `hedgerow generate`'s flags, with a live picture and downloads.

import { fillForm, randomSeed, writeAddress } from "./address.js";
import { bytesOf, embedded, fromBase64, nameOf, toBase64, urlOf } from "./bytes.js";
import { byId, download, flagsOf, settingsOf } from "./dom.js";
import { Jobs } from "./jobs.js";
import { Result } from "./result.js";

/** A longer address may be cut short when it is shared. */
const MOST_LINKED_MASK_BYTES = 20_000;
const TYPING_MS = 150;

export class MakeView {
  form = byId("maze", HTMLFormElement);
  book = byId("book", HTMLFormElement);
  seed = byId("seed", HTMLInputElement);
  columns = byId("columns", HTMLInputElement);
  rows = byId("rows", HTMLInputElement);
  maskFile = byId("mask-file", HTMLInputElement);
  result = new Result("make");
  /** Its bytes are missing if a link could not carry them. @type {{ name: string, bytes?: import("./engine.js").Bytes } | undefined} */
  mask;
  timer = 0;

  /** @param {import("./engine.js").Bytes} wasm @param {import("./engine.js").Reply} choices */
  constructor(wasm, { grids, algorithms }) {
    this.previews = new Jobs(wasm);
    byId("grid", HTMLSelectElement).append(...grids.map((name) => new Option(name)));
    byId("algorithm", HTMLSelectElement).append(...algorithms.map((name) => new Option(name)));

    this.form.oninput = () => {
      clearTimeout(this.timer);
      this.result.frame.ariaBusy = "true";
      this.timer = setTimeout(() => this.update(), TYPING_MS);
    };
    this.book.oninput = () => this.remember();
    byId("another", HTMLElement).onclick = () => {
      this.seed.value = randomSeed();
      this.update();
    };
    this.maskFile.onchange = async () => {
      const [file] = this.maskFile.files ?? [];
      if (file) this.setMask({ name: nameOf(file), bytes: await bytesOf(file) });
      this.maskFile.value = "";
    };
    byId("mask-choose", HTMLElement).onclick = () => this.maskFile.click();
    byId("mask-heart", HTMLElement).onclick = () =>
      this.setMask({ name: "heart.txt", bytes: embedded("heart") });
    byId("mask-remove", HTMLElement).onclick = () => {
      byId("mask-choose", HTMLElement).focus();
      this.setMask(undefined);
    };
    for (const name of ["maze.svg", "maze.png", "book.pdf"]) {
      const button = byId(`save-${name.slice(-3)}`, HTMLButtonElement);
      // Each has its own worker, so that saving a picture does not stop a book.
      const jobs = new Jobs(wasm);
      button.onclick = () => this.save(name, button, jobs);
    }
  }

  /** @param {URLSearchParams} settings */
  open(settings) {
    if (settings.size > 0) {
      fillForm(this.form, settings);
      fillForm(this.book, settings);
      const [name, data] = [settings.get("mask"), settings.get("mask-data")];
      // Coming back from another view, a large mask is still here.
      if (name !== this.mask?.name || data) this.mask = name ? { name } : undefined;
      try {
        if (this.mask && data) this.mask.bytes = fromBase64(data);
      } catch {
        // The link was cut short. The missing mask is reported below.
      }
    }
    this.seed.value ||= randomSeed();
    this.update();
  }

  /** @param {MakeView["mask"]} mask */
  setMask(mask) {
    this.mask = mask;
    // With only one side given, the mask keeps its proportions.
    if (mask && !this.columns.disabled && this.columns.value) this.rows.value = "";
    this.update();
  }

  update() {
    clearTimeout(this.timer);
    const { name = "", bytes } = this.mask ?? {};
    const isLinked = (bytes?.length ?? 0) <= MOST_LINKED_MASK_BYTES;
    byId("mask-name", HTMLElement).textContent = isLinked
      ? name
      : `${name} (too large for the link: send the file with it)`;
    const maskOptions = byId("mask-options", HTMLFieldSetElement);
    maskOptions.hidden = maskOptions.disabled = !this.mask;
    // The command would ignore this.
    this.columns.disabled = byId("grid", HTMLSelectElement).value === "polar";
    this.remember();
    this.result.show(this.make(this.previews, flagsOf(this.form)));
  }

  remember() {
    const settings = [...settingsOf(this.form), ...settingsOf(this.book)];
    const { name, bytes } = this.mask ?? {};
    if (name) settings.push(["mask", name]);
    if (bytes && bytes.length <= MOST_LINKED_MASK_BYTES)
      settings.push(["mask-data", toBase64(bytes)]);
    writeAddress("make", settings);
  }

  /** @param {Jobs} jobs @param {string[]} flags @param {string} [output] */
  async make(jobs, flags, output) {
    if (this.mask && !this.mask.bytes) {
      jobs.stop();
      throw new Error(`this link does not hold its mask: choose the file ${this.mask.name}`);
    }
    const args = this.mask ? [...flags, "--mask", this.mask.name] : flags;
    return jobs.run({ job: "make", args, output }, this.mask?.bytes);
  }

  /** A book's range of levels takes the place of the picture's level. */
  bookFlags() {
    const book = flagsOf(this.book).map((flag) => (flag === "--levels" ? "--level" : flag));
    const replaced = book.includes("--level") ? ["--level"] : [];
    const maze = flagsOf(this.form).filter(
      (flag, nth, all) => !replaced.includes(flag) && !replaced.includes(all[nth - 1]),
    );
    // The solution is ticked to check a maze, and would give the puzzles away.
    return [...maze.filter((flag) => flag !== "--solution"), ...book];
  }

  /** @param {string} name @param {HTMLButtonElement} button @param {Jobs} jobs */
  async save(name, button, jobs) {
    button.ariaBusy = "true";
    try {
      const flags = name === "book.pdf" ? this.bookFlags() : flagsOf(this.form);
      const reply = await this.make(jobs, flags, name);
      const url = urlOf(reply);
      download(url, reply.file);
      setTimeout(() => URL.revokeObjectURL(url), 60_000);
      this.result.tell(reply);
    } catch (error) {
      this.result.fail(error);
      this.result.error.scrollIntoView({ block: "nearest" });
    }
    button.ariaBusy = null;
  }
}
