// Make: forms of `hedgerow generate`'s flags, with a live picture, a book, and a thing to print or cut.

import { fillForm, isDamaged, randomSeed, sealed, writeAddress } from "./address.js";
import { Book } from "./book.js";
import { download, encode, showIn } from "./bytes.js";
import { byId, controlIn, flagsOf, offer, settingsOf, without } from "./dom.js";
import { Outline } from "./outline.js";
import { Panel, showCommand } from "./panel.js";

const TYPING_MS = 200;

/** @typedef {{ blocks: import("./dom.js").Flag[][], output?: string, is_check?: boolean }} Order */

export class MakeView {
  form = byId("maze", HTMLFormElement);
  solid = byId("solid", HTMLFormElement);
  seed = byId("seed", HTMLInputElement);
  solidKind = byId("solid-kind", HTMLSelectElement);
  /** What each panel last checked or made, so that only a change stops its job. @type {Map<Panel, string>} */
  asked = new Map();
  /** Settles when the picture is made or refused. @type {Promise<unknown> | undefined} */
  drawn;
  /** The text box whose changes are one step for Back. @type {EventTarget | null} */
  typedIn = null;
  timer = 0;

  /** @param {WebAssembly.Module} wasm @param {import("./engine.js").Reply} choices */
  constructor(wasm, { grids, algorithms, shapes }) {
    const places = [document, byId("chapter", HTMLTemplateElement).content];
    for (const [kind, names] of Object.entries({ grids, algorithms, shapes })) {
      for (const list of places.flatMap((place) => [...place.querySelectorAll(`.${kind}`)]))
        list.append(...names.map((name) => new Option(name)));
    }
    this.outline = new Outline(wasm, () => this.change());
    this.book = new Book(() => this.change());
    const inMaze = (/** @type {string} */ option) =>
      option === "shape" ? byId("outline", HTMLElement) : controlIn(this.form, option);
    this.picture = new Panel("make", wasm, this.form, inMaze);
    this.pages = new Panel("book", wasm, this.book.form, (option, block) => {
      return this.book.find(option, block) ?? inMaze(option);
    });
    this.thing = new Panel("solid", wasm, this.solid, (option) => {
      return controlIn(this.solid, option) ?? inMaze(option);
    });
    this.picture.onCancel = () => {
      clearTimeout(this.timer);
      this.timer = 0;
      if (this.picture.frame.dataset.state !== "shown") this.withhold();
    };

    for (const form of [this.form, this.book.form, this.solid]) {
      form.oninput = ({ target }) => {
        if (!(target instanceof HTMLInputElement) || target.type === "file") {
          if (target instanceof HTMLSelectElement) this.change();
        } else this.change(target.type === "text" ? target : null);
      };
      form.closest("details")?.addEventListener("toggle", () => this.checkFiles());
    }
    byId("another", HTMLElement).onclick = () => {
      this.seed.value = randomSeed();
      this.change();
    };
    byId("make-anyway", HTMLElement).onclick = () => this.change();
    for (const kind of ["svg", "png"])
      byId(`save-${kind}`, HTMLElement).onclick = () => this.savePicture(`maze.${kind}`);
    byId("save-pdf", HTMLElement).onclick = () => this.save(this.pages, () => this.bookOrder());
    byId("save-solid", HTMLElement).onclick = () => this.save(this.thing, () => this.solidOrder());
  }

  /** @param {URLSearchParams} link */
  open(link) {
    if (link.size > 0) {
      fillForm(this.form, link);
      fillForm(this.solid, link);
      this.book.follow(link);
      this.outline.follow(link);
    }
    this.seed.value ||= randomSeed();
    this.typedIn = null;
    this.offerControls();
    const fault = this.faultIn(link);
    if (fault) {
      this.picture.fail(`${fault} Ask for it again, or make a maze from what is left.`);
      return this.withhold();
    }
    this.remember(false);
    this.update();
    this.drawn?.then(() => this.picture.error.reveal());
  }

  /** Why the forms, filled from `link`, may not give its maze. @param {URLSearchParams} link */
  faultIn(link) {
    if (isDamaged(link)) return "This link is damaged: it has been cut short or changed.";
    const used = new Map(this.settings());
    const isUsed = (/** @type {string} */ key) =>
      used.has(key) || /^(check|mask-data)$/.test(key) || controlIn(document, key);
    const unused = [...link.keys()].filter((key) => !isUsed(key));
    if (link.has("shape") && !used.has("shape")) unused.push("shape");
    if (unused.length > 0) return `This link is damaged: the page has no “${unused[0]}”.`;
    if (link.size > 0 && !link.get("seed")) return "This link is damaged: it has no seed.";
  }

  /** Shows no maze, since none goes with the form, and offers to make one. */
  withhold() {
    this.picture.frame.dataset.state = "withheld";
    this.asked.delete(this.picture);
    showCommand("make", "");
  }

  settings() {
    return [this.form, this.book.form, this.solid]
      .flatMap(settingsOf)
      .concat(this.outline.linked());
  }

  /** @param {boolean} isStep */
  remember(isStep) {
    writeAddress("make", sealed(this.settings()), { isStep });
  }

  offerControls() {
    this.outline.show();
    // The command would ignore this.
    byId("columns", HTMLInputElement).disabled = byId("grid", HTMLSelectElement).value === "polar";
    offer("stl-options", this.solidKind.value === "stl");
    offer("dxf-options", this.solidKind.value === "dxf");
  }

  /** The user has changed something. @param {EventTarget | null} [typedIn] */
  change(typedIn = null) {
    this.offerControls();
    const isNewMaze = this.asked.get(this.picture) !== this.keyOf(this.pictureOrder());
    const isGoingOn = typedIn !== null && typedIn === this.typedIn;
    this.remember(isNewMaze && !isGoingOn && this.picture.frame.dataset.state !== "failed");
    this.typedIn = typedIn;
    if (!typedIn) return this.update();
    if (isNewMaze) this.begin();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), TYPING_MS);
  }

  /** The picture that is shown no longer goes with the form. */
  begin() {
    this.asked.delete(this.picture);
    this.picture.expect();
    this.picture.frame.dataset.state = "making";
  }

  update() {
    clearTimeout(this.timer);
    this.timer = 0;
    const order = this.pictureOrder();
    if (this.asked.get(this.picture) !== this.keyOf(order)) {
      this.begin();
      this.asked.set(this.picture, this.keyOf(order));
      this.drawn = this.run(this.picture, order).then((reply) => {
        if (reply) showIn(byId("make-picture", HTMLImageElement), reply);
        this.picture.frame.dataset.state = reply ? "shown" : "failed";
        return reply;
      });
    }
    this.checkFiles();
  }

  /** Keeps the commands and errors of the book and the solid in step with the forms. */
  checkFiles() {
    for (const [panel, order] of new Map([
      [this.pages, this.bookOrder()],
      [this.thing, this.solidOrder()],
    ])) {
      if (this.asked.get(panel) === this.keyOf(order)) continue;
      const wasSaving = panel.frame.dataset.state === "saving" && panel.frame.ariaBusy === "true";
      panel.stop();
      panel.frame.dataset.state = "";
      this.asked.delete(panel);
      if (!wasSaving && !panel.frame.closest("details")?.open) continue;
      this.asked.set(panel, this.keyOf(order));
      this.run(panel, { ...order, is_check: true }).then(() => {
        if (wasSaving) panel.note(["The file was not saved, since the settings changed."]);
      });
    }
  }

  /** @param {Order} order */
  keyOf(order) {
    const { sum, bytes } = this.outline.mask ?? {};
    return JSON.stringify([order, sum, bytes?.length]);
  }

  /** @returns {Order} */
  pictureOrder() {
    return { blocks: [[...flagsOf(this.form), ...this.outline.flags()]] };
  }

  /** @returns {Order} */
  bookOrder() {
    return { blocks: this.book.blocks(this.pictureOrder().blocks[0]), output: "book.pdf" };
  }

  /** @returns {Order} */
  solidOrder() {
    // The labels say mm, where the command would read a bare number as pixels.
    /** @type {import("./dom.js").Flag[]} */
    const measures = without(flagsOf(this.solid), "solid").map(([name, value]) => [
      name,
      value?.replace(/^(\d*)[.,](\d+)/, "$1.$2").replace(/^[-\d.]+$/, "$&mm") ?? null,
    ]);
    const maze = without(this.pictureOrder().blocks[0], "solution");
    return { blocks: [[...maze, ...measures]], output: `maze.${this.solidKind.value}` };
  }

  /** @param {Panel} panel @param {Order} order */
  async run(panel, order) {
    const usesMask = order.blocks.flat().some(([name]) => name === "mask");
    const { file = "", bytes } = (usesMask && this.outline.mask) || {};
    if (usesMask && !bytes) {
      panel.fail(`--mask: this link does not hold its mask: choose the file ${file}`);
      return undefined;
    }
    const reply = await panel.run({ job: "make", ...order }, bytes);
    if (!reply) return undefined;
    const config = reply.text ? [{ file: "book.cfg", bytes: encode(reply.text) }] : [];
    showCommand(panel.id, reply.command, bytes ? [...config, { file, bytes }] : config);
    return reply;
  }

  /** @param {string} output */
  async savePicture(output) {
    if (this.timer) this.update();
    if (await this.drawn) this.save(this.picture, () => ({ ...this.pictureOrder(), output }));
  }

  /** @param {Panel} panel @param {() => Order} orderOf */
  async save(panel, orderOf) {
    if (this.timer) this.update();
    if (panel !== this.picture) panel.frame.dataset.state = "saving";
    const reply = await this.run(panel, orderOf());
    if (reply) download(reply);
    else panel.error.reveal();
  }
}
