import { Glass } from "./glass.js";
import { AddressWindow } from "./window.js";

const [ADDRESS_MODE, COLUMNS, PAGES, CHARGE_PUMP, CONVERTER] = [0x20, 0x21, 0x22, 0x8d, 0xad];
const [FLIP_COLUMNS, DISPLAY_ON, FLIP_ROWS] = [0xa1, 0xaf, 0xc8];
const [MULTIPLEX, COM_PINS] = [0xa8, 0xda];
const ONE_ARGUMENT = [0x81, MULTIPLEX, CONVERTER, 0xd3, 0xd5, 0xd9, COM_PINS, 0xdb];
/** The commands that undo those flips. */
const UNFLIPS = new Map([
  [0xa0, FLIP_COLUMNS],
  [0xc0, FLIP_ROWS],
]);

/** What the OLED controllers share. A module is upright with its columns and rows flipped. */
class Oled {
  /** Whether pages have just been chosen. */
  awaitsPixels = false;
  /** The last arguments of each command since power-on. @type {Map<number, number[]>} */
  settings = new Map();
  /** @type {number[]} */
  command = [];

  /** @param {import("./rig.js").Rig} rig */
  constructor({ module }) {
    this.module = module;
    this.glass = new Glass(module.window[2], module.window[3]);
  }

  forget() {
    this.settings.clear();
    this.glass.pixels.fill(1);
    this.command = [];
  }

  /** @param {number} byte */
  takeData(byte) {
    const [{ memory, window }, [column, page]] = [this.module, this.nextPlace()];
    const x = (this.settings.has(FLIP_COLUMNS) ? column : memory[0] - 1 - column) - window[0];
    this.awaitsPixels = false;
    for (let row = 8 * page; row < 8 * page + 8; row++) {
      const y = this.settings.has(FLIP_ROWS) ? row : window[3] - 1 - row;
      this.glass.write(x, y, (byte >> (row % 8)) & 1);
    }
  }

  /** @param {number} byte */
  takeCommand(byte) {
    this.command.push(byte);
    const [code, ...values] = this.command;
    if (values.length < (ONE_ARGUMENT.includes(code) ? 1 : this.argumentsOf(code))) return;
    [this.command, this.awaitsPixels] = [[], code === PAGES];
    this.settings.delete(UNFLIPS.get(code) ?? -1);
    this.settings.set(code, values);
    this.obey(code, values);
  }

  /** 1 for each lit pixel; none is lit unless the controller is set up for this module's glass. */
  frame() {
    const [{ settings }, rows] = [this, this.module.window[3]];
    const isShown =
      settings.has(DISPLAY_ON) &&
      settings.get(MULTIPLEX)?.[0] === rows - 1 &&
      settings.get(COM_PINS)?.[0] === (rows === 32 ? 0x02 : 0x12);
    return Array.from(this.glass.pixels, (pixel) => (isShown && this.isSetUp() ? pixel : 0));
  }

  // The controllers differ in these.

  /** @returns {number[]} The column and page of the next byte. */
  nextPlace() {
    throw new Error("abstract");
  }

  /** @param {number} _code @returns {number} */
  argumentsOf(_code) {
    return 0;
  }

  /** @param {number} _code @param {number[]} _values */
  obey(_code, _values) {}

  isSetUp() {
    return false;
  }
}

export class Ssd1306 extends Oled {
  window = new AddressWindow();

  nextPlace() {
    return this.window.next();
  }

  /** @param {number} code */
  argumentsOf(code) {
    if (code === COLUMNS || code === PAGES) return 2;
    return Number(code === ADDRESS_MODE || code === CHARGE_PUMP);
  }

  /** @param {number} code @param {number[]} values */
  obey(code, values) {
    if (code === COLUMNS) this.window.columns = values;
    if (code === PAGES) this.window.rows = values;
    this.window.rewind();
  }

  isSetUp() {
    const { settings } = this;
    return settings.get(CHARGE_PUMP)?.[0] === 0x14 && settings.get(ADDRESS_MODE)?.[0] === 0;
  }
}

/** It writes within one page at a time. */
export class Sh1106 extends Oled {
  column = 0;
  page = 0;

  nextPlace() {
    return [this.column++, this.page];
  }

  /** @param {number} code */
  obey(code) {
    if (code >> 4 === 0) this.column = (this.column & 0xf0) | code;
    if (code >> 4 === 1) this.column = (this.column & 0x0f) | ((code & 0x0f) << 4);
    if (code >> 3 === 0xb0 >> 3) this.page = code & 7;
  }

  isSetUp() {
    return this.settings.get(CONVERTER)?.[0] === 0x8b;
  }
}
