// Solve: a dropped, chosen or pasted file, with its path or its regions.

import { fillForm } from "./address.js";
import { bytesOf, download, encode, nameOf } from "./bytes.js";
import { byId, controlIn, flagsOf, offer, onChoice, settingsOf, without } from "./dom.js";
import { Editor } from "./editor.js";
import { Jobs } from "./jobs.js";
import { keep, recall } from "./memory.js";
import { Panel, showCommand } from "./panel.js";
import { Viewer } from "./viewer.js";

const PASTING_MS = 250;
/** A larger file would make the box too slow to type in. */
const MOST_EDITED_BYTES = 1_000_000;
const MOST_EARLIER = 10;
const PASTED = "maze.txt";
const EXAMPLE = `###############
#S  #     #   #
### # ### # # #
#   #   #   # #
# ##### ##### #
#       #    G#
###############
`;

/**
 * A maze with the options that were chosen for it. It has bytes until its text is edited.
 * @typedef {{ name: string, text: string, bytes?: import("./engine.js").Bytes, settings: [string, string][] }} Given
 */

export class SolveView {
  options = byId("solve-options", HTMLFormElement);
  wanted = byId("solve-wanted", HTMLSelectElement);
  editor = new Editor();
  viewer = new Viewer((point) => this.click(point));
  /** @type {Given} */
  maze = { name: PASTED, text: "", settings: [] };
  /** Those that it took the place of. @type {Given[]} */
  earlier = [];
  /** What is in the viewer, and what asked for it. @type {{ request: import("./engine.js").Request, reply: import("./engine.js").Reply } | undefined} */
  shown;
  /** The end that the next click sets. */
  picking = "start";
  /** Clicks are placed one after another. */
  clicks = Promise.resolve();
  /** Counts the mazes given, so that a file that is slow to read gives way to a later one. */
  given = 0;
  timer = 0;

  /** @param {WebAssembly.Module} wasm @param {import("./engine.js").Engine} engine */
  constructor(wasm, engine) {
    this.engine = engine;
    this.locator = new Jobs(wasm);
    this.panel = new Panel("solve", wasm, this.options, (name) => controlIn(this.options, name));
    this.panel.onCancel = () => {
      clearTimeout(this.timer);
      this.setState("withheld");
    };
    onChoice("solve", (file) => this.take(file));
    byId("solve-example", HTMLElement).onclick = () => this.replace(PASTED, EXAMPLE);
    byId("solve-again", HTMLElement).onclick = () => this.update();
    byId("solve-save", HTMLElement).onclick = () => this.shown && download(this.shown.reply);
    byId("solve-copy", HTMLElement).onclick = () => this.copyPath();
    byId("solve-back", HTMLElement).onclick = () => this.show(this.earlier.pop() ?? this.maze);
    byId("solve-steps", HTMLDetailsElement).ontoggle = () => this.showPath();
    for (const end of ["start", "goal"])
      byId(`pick-${end}`, HTMLElement).onclick = () => this.pick(end);
    this.editor.box.oninput = () => this.edit();
    this.options.oninput = () => this.updateSoon();
    document.addEventListener("paste", (event) => this.paste(event));
  }

  open() {
    const kept = this.given === 0 && recall("solve");
    if (!kept) return;
    this.earlier = kept.earlier;
    this.show(kept.maze);
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    if (byId("solve-view", HTMLElement).hidden || event.target instanceof HTMLInputElement) return;
    const [file] = event.clipboardData?.files ?? [];
    const text = event.clipboardData?.getData("text/plain");
    // A spreadsheet offers a picture of its cells as well as their text.
    if (file && !text?.includes("\n")) this.take(file);
    else if (text?.trim() && event.target !== this.editor.box) this.replace(PASTED, text);
    else return;
    event.preventDefault();
  }

  /** @param {File} file */
  async take(file) {
    this.open();
    const turn = ++this.given;
    const bytes = await bytesOf(file).catch(() => undefined);
    if (turn !== this.given) return;
    if (!bytes) return this.panel.error.show(`${file.name} is not a file that can be read`);
    const text = bytes.length <= MOST_EDITED_BYTES && this.engine({ job: "text" }, bytes).text;
    this.replace(nameOf(file), text || "", bytes);
  }

  /** @param {string} name @param {string} text @param {import("./engine.js").Bytes} [bytes] */
  replace(name, text, bytes) {
    // Options that were set before any maze are meant for the first one.
    const settings = this.setAside() ? [] : settingsOf(this.options);
    this.show({ name, text, bytes, settings });
  }

  /** Puts the maze where its button brings it back from, and says whether there was one. */
  setAside() {
    if (this.isEmpty()) return false;
    this.earlier = [...this.earlier, this.maze].slice(-MOST_EARLIER);
    return true;
  }

  isEmpty() {
    return !this.maze.bytes && !this.maze.text.trim();
  }

  /** @param {Given} maze */
  show(maze) {
    this.given++;
    if (this.editor.box.value !== maze.text) this.editor.box.value = maze.text;
    // The box changes the ends of lines.
    this.maze = { ...maze, text: this.editor.box.value };
    fillForm(this.options, new URLSearchParams(maze.settings));
    this.shown = undefined;
    this.viewer.clear();
    this.panel.error.clear();
    this.pick("start");
    this.update();
  }

  edit() {
    const text = this.editor.box.value;
    if (!this.maze.text || this.editor.hasReplaced(this.maze.text))
      return this.replace(PASTED, text);
    this.given++;
    [this.maze, this.shown] = [{ ...this.maze, text, bytes: undefined }, undefined];
    this.editor.unmark();
    this.updateSoon();
  }

  /** Keeps the maze for a reload. If it is too large for that, the browser asks before one. */
  remember() {
    this.maze.settings = settingsOf(this.options);
    const { maze, earlier } = this;
    const typed = earlier.filter(({ bytes }) => !bytes);
    const isKept = [earlier, typed, []].some((earlier) => keep("solve", { maze, earlier }));
    window.onbeforeunload = isKept ? null : (event) => event.preventDefault();
  }

  updateSoon() {
    this.remember();
    this.panel.expect();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), PASTING_MS);
  }

  async update() {
    clearTimeout(this.timer);
    const { name, text, bytes = encode(text) } = this.maze;
    const wants_regions = this.wanted.value === "regions";
    offer("solve-ends", !wants_regions);
    this.remember();
    this.editor.unmark();
    byId("solve-name", HTMLElement).textContent = this.maze.bytes || name !== PASTED ? name : "";
    this.editor.box.rows = this.maze.bytes && !text ? 1 : 8;
    byId("solve-back", HTMLElement).hidden = this.earlier.length === 0;
    if (this.isEmpty()) {
      this.panel.fail("");
      return this.setState("empty");
    }
    if (!this.shown) this.setState("making");
    const flags = without(flagsOf(this.options), "show");
    const request = { job: "solve", name, flags, wants_regions };
    const reply = await this.panel.run(request, bytes, (message) => this.place(message));
    if (!reply) {
      this.setState("failed");
      if (this.panel.error.element.closest("form") && !this.shown) this.panel.error.reveal();
      return;
    }
    this.shown = { request, reply };
    this.viewer.show(reply);
    if (reply.lacks) this.pick(reply.lacks);
    const invitation = `Click the ${reply.lacks} in the picture.`;
    const summary = reply.summary.replace(/^no/, "No");
    byId("solve-summary", HTMLElement).textContent = reply.lacks ? invitation : summary;
    showCommand("solve", reply.command, [{ file: name, bytes }]);
    this.setState("shown");
  }

  /** @param {"empty" | "making" | "shown" | "failed" | "withheld"} state */
  setState(state) {
    const { request, reply } = this.shown ?? {};
    this.panel.frame.dataset.state = state;
    this.panel.frame.classList.toggle(
      "takes-clicks",
      !request?.wants_regions && reply?.is_garden === false,
    );
    byId("solve-save", HTMLElement).hidden = !reply?.command;
    byId("solve-steps", HTMLElement).hidden = state !== "shown" || !reply?.text;
    if (state !== "shown") showCommand("solve", "");
    this.showPath();
  }

  /** Marks an error's place in the box, and blames an end that it speaks of. @param {string} message */
  place(message) {
    const { name } = this.maze;
    const text = message.startsWith(name)
      ? message.slice(name.length).replace(/^[,:] /, "")
      : message;
    const [, line, column] = text.match(/(?:^| at )line (\d+)(?:,? column (\d+))?/) ?? [];
    if (line) this.editor.mark(Number(line), Number(column) || undefined);
    const [, end] = text.match(/^(?:the|a garden has no) (start|goal)\b/) ?? [];
    return end ? `--${end}: ${text}` : text;
  }

  /** @param {string} end */
  pick(end) {
    this.picking = end;
    for (const name of ["start", "goal"])
      byId(`pick-${name}`, HTMLElement).ariaPressed = String(name === end);
  }

  /** @param {number[]} point */
  click(point) {
    if (!this.shown || !this.panel.frame.matches(".takes-clicks")) return;
    const [end, { request }, { given }] = [this.picking, this.shown, this];
    const { text, bytes = encode(text) } = this.maze;
    this.pick(end === "start" ? "goal" : "start");
    this.panel.expect();
    this.clicks = this.clicks.then(async () => {
      const reply = await this.locator
        .run({ ...request, click: point }, bytes)
        .catch(() => undefined);
      if (given !== this.given) return;
      if (reply?.text) byId(end, HTMLInputElement).value = reply.text;
      this.update();
    });
  }

  /** A path may have millions of cells, so it is laid out only when it is asked for. */
  showPath() {
    const isOpen = byId("solve-steps", HTMLDetailsElement).open;
    byId("solve-path", HTMLTextAreaElement).value = (isOpen && this.shown?.reply.text) || "";
    byId("solve-copied", HTMLElement).textContent = "";
  }

  async copyPath() {
    const status = byId("solve-copied", HTMLElement);
    try {
      await navigator.clipboard.writeText(this.shown?.reply.text ?? "");
      status.textContent = "Copied.";
    } catch {
      status.textContent = "The browser did not allow that. Select the text, and copy it.";
    }
  }
}
