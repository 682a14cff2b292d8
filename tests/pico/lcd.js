import { Glass } from "./glass.js";
import { AddressWindow } from "./window.js";

const [SLEEP_OUT, INVERT, DISPLAY_ON] = [0x11, 0x21, 0x29];
const [COLUMNS, ROWS, WRITE, ADDRESS_MODE, PIXEL_FORMAT] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];
const [REVERSE_ROWS, REVERSE_COLUMNS, TRANSPOSE, BGR] = [0x80, 0x40, 0x20, 0x08];
/** A command in each controller's start-up that the others' lack. @type {Record<string, number>} */
const OWN_COMMANDS = { st7735: 0xc1, gc9a01: 0xfe, ili9341: 0xb4, st7789: 0x13 };

/** A colour display. The controllers share MIPI's commands. */
export class Lcd {
  awaitsPixels = false;
  window = new AddressWindow();
  /** The last arguments of each command. @type {Map<number, number[]>} */
  settings = new Map();
  code = 0;
  mode = 0;
  /** @type {number[]} */
  values = [];

  /** @param {import("./rig.js").Rig} rig @param {import("./rig.js").Wires} wires */
  constructor({ module, is_lit_low }, wires) {
    this.module = module;
    this.glass = new Glass(module.window[2], module.window[3]);
    this.isLit = () => wires.is("backlight", !is_lit_low);
    const checkDark = () => {
      const isSwitched = wires.pins.has("backlight") && this.settings.size > 0;
      if (isSwitched && this.isLit() && !this.glass.wasCovered) {
        throw new Error("the backlight is on while the memory holds noise");
      }
    };
    wires.onChange("backlight", checkDark);
    wires.onChange("dc", checkDark);
  }

  forget() {
    this.settings.clear();
  }

  /** @param {number} code */
  takeCommand(code) {
    [this.code, this.values] = [code, []];
    this.settings.set(code, this.values);
    this.window.rewind();
  }

  /** @param {number} byte */
  takeData(byte) {
    const count = this.values.push(byte);
    const word = (/** @type {number} */ at) => (this.values[at] << 8) | this.values[at + 1];
    if (this.code === WRITE && count === 2) {
      this.write(word(0));
      this.values.length = 0;
    }
    if (this.code === ADDRESS_MODE) this.mode = byte;
    if (this.code === COLUMNS && count === 4) this.window.columns = [word(0), word(2)];
    if (this.code === ROWS && count === 4) this.window.rows = [word(0), word(2)];
  }

  /** Goes from the address to the memory, and from there to where the maker's mode has it. */
  write(/** @type {number} */ color) {
    const { memory, mode, window } = this.module;
    let [column, row] = this.window.next();
    if (this.mode & TRANSPOSE) [column, row] = [row, column];
    if ((this.mode ^ mode) & REVERSE_COLUMNS) column = memory[0] - 1 - column;
    if ((this.mode ^ mode) & REVERSE_ROWS) row = memory[1] - 1 - row;
    if (mode & TRANSPOSE) [column, row] = [row, column];
    this.glass.write(column - window[0], row - window[1], color);
  }

  /** Each pixel as RGB565; all are black unless it is set up as its maker sets it up. */
  frame() {
    const { settings, module } = this;
    const commands = [SLEEP_OUT, DISPLAY_ON, OWN_COMMANDS[module.controller]];
    const isSetUp =
      this.isLit() &&
      commands.every((code) => settings.has(code)) &&
      settings.has(INVERT) === module.is_inverted &&
      !((this.mode ^ module.mode) & BGR) &&
      ((settings.get(PIXEL_FORMAT)?.[0] ?? 0) & 7) === 5;
    return Array.from(this.glass.pixels, (pixel) => (isSetUp ? pixel : 0));
  }
}
