import { GPIOPinState } from "rp2040js";
import { AddressWindow } from "./window.js";

const SIDE = 240;
const [DATA_PIN, SELECT_PIN, BACKLIGHT_PIN] = [8, 9, 13];
const [SLEEP_OUT, INVERT, DISPLAY_ON] = [0x11, 0x21, 0x29];
const [COLUMNS, ROWS, WRITE, ADDRESS_MODE, PIXEL_FORMAT] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];

/** The Waveshare Pico-LCD-1.3: a 240x240 ST7789 on SPI1. */
export class St7789 {
  busBytes = 0;
  plugged = true;
  memory = new Uint16Array(SIDE * SIDE);
  window = new AddressWindow();
  /** The last arguments of each command. @type {Map<number, number[]>} */
  settings = new Map();
  code = 0;
  /** @type {number[]} */
  values = [];

  /** @param {import("rp2040js").RP2040} chip */
  constructor({ spi: [, bus], gpio }) {
    this.isHigh = (/** @type {number} */ pin) => gpio[pin].value === GPIOPinState.High;
    bus.onTransmit = (byte) => {
      this.busBytes++;
      if (this.plugged && !this.isHigh(SELECT_PIN)) {
        if (this.isHigh(DATA_PIN)) this.takeData(byte);
        else this.takeCommand(byte);
      }
      bus.completeTransmit(0);
    };
  }

  /** @param {boolean} plugged */
  plug(plugged) {
    this.plugged = plugged;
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
    if (this.code === COLUMNS && count === 4) this.window.columns = [word(0), word(2)];
    if (this.code === ROWS && count === 4) this.window.rows = [word(0), word(2)];
    if (this.code === WRITE && count === 2) {
      const [x, y] = this.window.next();
      if (x >= SIDE || y >= SIDE) throw new Error(`pixel ${x},${y} is outside the display`);
      this.memory[y * SIDE + x] = word(0);
      this.values = [];
    }
  }

  /** Each pixel as RGB565; all are black unless the module is set up as its maker sets it up. */
  frame() {
    const isSetUp =
      this.isHigh(BACKLIGHT_PIN) &&
      [SLEEP_OUT, INVERT, DISPLAY_ON].every((code) => this.settings.has(code)) &&
      ((this.settings.get(ADDRESS_MODE)?.[0] ?? 0) & 0xe8) === 0x60 &&
      ((this.settings.get(PIXEL_FORMAT)?.[0] ?? 0) & 7) === 5;
    return Array.from(this.memory, (pixel) => (isSetUp ? pixel : 0));
  }
}
