// Flash: a form of `hedgerow uf2`'s settings, with a wiring table, the app, and the file for a board.

import { fillForm, randomSeed, writeAddress } from "./address.js";
import { download, unpack } from "./bytes.js";
import { Console } from "./console.js";
import { byId, controlIn, element } from "./dom.js";
import { ErrorLine } from "./messages.js";
import { showCommand } from "./panel.js";

/** These decide which other settings there are. */
const LEADING_KEYS = ["display", "bus", "controls"];

/** These go with a display's controller. */
const CONTROLLER_KEYS = ["invert", "color-order", "mirror", "spi-mhz"];

/** What the form calls a setting, if not by its key alone. @type {Record<string, string>} */
const TITLES = {
  display: "Display",
  bus: "Bus",
  controls: "Controls",
  address: "I2C address",
  pressed: "A pressed button reads",
  "stick-flip": "Stick runs backward",
  rotation: "Turn clockwise",
  mirror: "Mirrored",
  offset: "Offset: column, row",
  invert: "Inverted",
  "color-order": "Colour order",
  "backlight-on": "Backlight is on when",
  "spi-mhz": "SPI clock, MHz",
  seed: "Seed",
};

/** @type {Record<string, string>} */
const HELP = {
  five: "Arrow keys or swipes move, and Enter or a tap selects.",
  four: "With no Select: Right opens and takes, Up goes back, and Down starts a level. To pause, hold a direction against a wall.",
  two: "Down goes to the next choice or way, and Select (Enter here) takes it. Hold Down to pause or go back.",
  touch: "Swipe to move, and tap to select or pause.",
};

export class FlashView {
  form = byId("target", HTMLFormElement);
  image = byId("flash-image", HTMLSelectElement);
  board = byId("flash-board", HTMLSelectElement);
  error = new ErrorLine("flash-error", byId("flash-settings", HTMLElement));
  button = byId("flash-save", HTMLButtonElement);
  /** All that the user has typed or chosen, by its `slot`. Nothing is taken out. @type {Map<string, string>} */
  typed = new Map();
  /** The part of it that the form has fields for. @type {Map<string, string>} */
  changed = new Map();
  /** @type {Map<string, import("./engine.js").Bytes>} */
  images = new Map();
  /** The chip to go back to, after a board that has its own. */
  chosenImage = "pico";
  /** The display that the form shows. */
  display = "";
  /** The display and controls of the board that is switched on. */
  running = "";
  /** The settings that were last put in the address. */
  query = "";

  /** @param {import("./engine.js").Engine} engine @param {import("./engine.js").Reply} choices */
  constructor(engine, { boards }) {
    this.engine = engine;
    this.boards = boards;
    this.console = new Console(engine, byId("flash-screen", HTMLCanvasElement));
    this.board.append(...boards.map(({ name, title }) => new Option(title, name)));
    this.image.onchange = () => {
      this.chosenImage = this.image.value;
      // Each chip has its own usual display, and wiring that was typed is for the one that is shown.
      if (!this.board.value && this.changed.size > 0) this.change("display", this.display);
      else this.update();
    };
    this.board.onchange = () => this.update();
    byId("flash-settings", HTMLFormElement).oninput = ({ target }) => {
      if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
      this.change(target.name, target.value);
    };
    this.button.onclick = () => {
      const reply = this.update();
      if (!reply.error) download(reply);
    };
  }

  /** @param {URLSearchParams} settings */
  async open(settings) {
    for (const name of ["pico", "pico2"]) {
      if (!this.images.has(name)) this.images.set(name, await unpack(`${name}-image`));
    }
    if (settings.size > 0 && String(settings) !== this.query) this.follow(settings);
    else this.update();
  }

  /** @param {URLSearchParams} link */
  follow(link) {
    const settings = new URLSearchParams(
      [...link].map(([key, value]) => [key.toLowerCase(), value]),
    );
    fillForm(this.form, settings);
    this.chosenImage = this.image.value;
    this.typed = new Map(history.state);
    // The display comes first, since other settings are kept by it.
    const display = settings.get("display");
    if (display) this.typed.set(this.slot("display"), display);
    this.update();
    for (const [key, value] of settings) this.typed.set(this.slot(key), value);
    if (this.update().error) return this.error.reveal();
    const used = new URLSearchParams(this.query);
    const unused = [...settings].filter(([key, value]) => value && !used.has(key));
    if (unused.length > 0) {
      const list = unused.map((pair) => pair.join("=")).join(", ");
      this.error.show(
        `This form has no place for the link's ${list}. Set the wiring in the form, and then download it.`,
      );
      this.button.disabled = true;
    }
  }

  /** @param {Iterable<[string, string]>} settings */
  ask(settings) {
    const board = this.board.value ? ["--board", this.board.value] : [];
    const args = [...board, ...[...settings].flatMap((pair) => ["--set", pair.join("=")])];
    return this.engine({ job: "flash", args }, this.images.get(this.image.value));
  }

  /** @param {string} key @param {string} value */
  change(key, value) {
    this.typed.set(this.slot(key), value.trim());
    this.update();
  }

  /** A setting is kept for its board, and a correction for its display too. @param {string} key */
  slot(key) {
    const controller = CONTROLLER_KEYS.includes(key) ? this.display.split("-")[0] : "";
    return [this.board.value, key === "offset" ? this.display : controller, key].join(" ");
  }

  /** @param {string[]} keys @returns {[string, string][]} */
  typedFor(keys) {
    return keys.flatMap((key) => {
      const value = this.typed.get(this.slot(key));
      return value === undefined ? [] : [[key, value]];
    });
  }

  /** Picks the settings that have a field, since no other could be mended. It gives their form. */
  choose() {
    const bare = this.ask(this.typedFor(["display"])).form ?? this.ask([]).form;
    if (!bare) return undefined;
    this.display = bare.fields[0].value;
    const buses = bare.fields.find(({ key }) => key === "bus")?.choices;
    const leading = this.typedFor(LEADING_KEYS).filter(
      ([key, value]) => key !== "bus" || buses?.includes(value),
    );
    const plain = this.ask(leading).form ?? bare;
    const others = plain.fields.map(({ key }) => key).filter((key) => !LEADING_KEYS.includes(key));
    this.changed = new Map([...leading, ...this.typedFor(others)]);
    return plain;
  }

  update() {
    const images = this.boards.find(({ name }) => name === this.board.value)?.images;
    this.image.disabled = images?.length === 1;
    this.image.value = images?.length === 1 ? images[0] : this.chosenImage;
    const plain = this.choose();
    const target = Object.entries({ image: this.image.value, board: this.board.value });
    const settings = [...target.filter(([, value]) => value), ...this.changed];
    this.query = String(new URLSearchParams(settings));
    writeAddress("flash", settings, { state: this.typed });

    const reply = this.ask(this.changed);
    this.error.clear();
    this.button.disabled = Boolean(reply.error);
    const [file, bytes] = [`${this.image.value}.uf2`, this.images.get(this.image.value)];
    showCommand("flash", reply.error ? "" : reply.command, bytes && [{ file, bytes }]);
    // A value that cannot be read leaves no wiring to show, but the form must stay to mend it in.
    const form = reply.form ?? plain;
    if (form) this.show(form, Boolean(reply.error));
    if (reply.error) this.refuse(reply.error);
    return reply;
  }

  /** Shows an error beside the first setting that it names, or the one being typed in if it names that. @param {string} error */
  refuse(error) {
    const find = (/** @type {string} */ key) => controlIn(this.error.scope, key);
    const keys = (error.match(/[a-z][a-z\d-]*/g) ?? []).filter(find);
    const key = keys.find((key) => find(key) === document.activeElement) ?? keys[0];
    const text = error
      .replace(/^controls=(\w+) needs/, "“Controls” set to $1 needs")
      .replace(
        /^([a-z\d-]+)=(.*?): /s,
        (_, key, value) => `“${TITLES[key] ?? key}” cannot be ${value}: `,
      );
    this.error.show(key ? `--${key}: ${text}` : text, find, { keepsCase: true });
  }

  /** @param {import("./engine.js").Form} form @param {boolean} isRefused */
  show({ fields, table, display, controls }, isRefused) {
    const isLeading = (/** @type {{ key: string }} */ { key }) => LEADING_KEYS.includes(key);
    this.showFields("flash-kinds", fields.filter(isLeading));
    this.showFields(
      "flash-pins",
      fields.filter((field) => field.is_pin),
    );
    this.showFields(
      "flash-more",
      fields.filter((field) => !field.is_pin && !isLeading(field)),
    );

    const row = (/** @type {string[]} */ cells) =>
      element("tr", ...cells.map((text) => element("td", text)));
    byId("flash-wires", HTMLElement).replaceChildren(...table.map(row));
    byId("flash-wiring", HTMLElement).hidden = isRefused;
    byId("flash-power", HTMLElement).hidden = Boolean(this.board.value);
    byId("flash-help", HTMLElement).textContent = HELP[controls];
    if (this.running !== `${display} ${controls}`) {
      this.running = `${display} ${controls}`;
      this.console.start({ display, controls, seed: randomSeed() });
    }
  }

  /** Keeps the controls that are there, so that the one being typed in keeps the focus. */
  showFields(/** @type {string} */ id, /** @type {import("./engine.js").Field[]} */ fields) {
    const [place, keys] = [byId(id, HTMLElement), fields.map(({ key }) => key).join()];
    if (place.dataset.keys !== keys) {
      place.dataset.keys = keys;
      place.replaceChildren(...fields.map(newField));
    }
    for (const { key, value: applied, choices } of fields) {
      const control = place.querySelector(`[name="${key}"]`);
      const value = this.changed.get(key) ?? applied;
      if (control instanceof HTMLSelectElement) {
        control.replaceChildren(
          ...[...new Set([...choices, value])].map((word) => new Option(word)),
        );
        control.value = value;
      } else if (control instanceof HTMLInputElement && control.value.trim() !== value) {
        control.value = value;
      }
    }
  }
}

/** @param {import("./engine.js").Field} field */
function newField({ key, choices }) {
  const control = Object.assign(element(choices.length > 0 ? "select" : "input"), { name: key });
  const label = element("label", TITLES[key] ?? key, control);
  label.classList.toggle("wide", key === "display");
  return label;
}
