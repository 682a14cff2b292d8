import { Glass } from "./glass.js";
import { I2C_BIT, NANOS_PER_CYCLE } from "./timing.js";
import { AddressWindow } from "./window.js";

const [WIDTH, HEIGHT, ADDRESS] = [128, 64, 0x3c];
const [ADDRESS_MODE, COLUMNS, PAGES, CHARGE_PUMP, CONVERTER] = [0x20, 0x21, 0x22, 0x8d, 0xad];
const [FLIP_COLUMNS, DISPLAY_ON, FLIP_ROWS] = [0xa1, 0xaf, 0xc8];
const ONE_ARGUMENT = [0x81, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb];

/** What the two 128x64 OLED modules on I2C0 share. */
class Oled {
  busBytes = 0;
  plugged = true;
  isBusy = false;
  /** Makes the display miss the next transfer that follows a choice of pages. */
  missesOnce = false;
  glass = new Glass(WIDTH, HEIGHT);
  /** The last arguments of each command since power-on. @type {Map<number, number[]>} */
  settings = new Map();
  /** @type {number[]} */
  command = [];
  lastCode = 0;

  /** @param {import("./rp2040.js").Rp2040} board */
  constructor(board) {
    const [bus] = board.chip.i2c;
    /** The first byte of a transfer, which says whether data or commands follow. */
    let control = -1;
    const spend = (/** @type {number} */ bits) => {
      this.busBytes++;
      if (board.isTimed) board.stall += bits * I2C_BIT;
    };
    // It comes as late as on a real bus, by when the firmware has filled its FIFO.
    const refusal = board.clock.createAlarm(() => bus.completeConnect(false));
    bus.onConnect = (address) => {
      spend(11);
      control = -1;
      if (this.missesOnce && this.lastCode === PAGES) {
        this.missesOnce = false;
        refusal.schedule(11 * I2C_BIT * NANOS_PER_CYCLE);
      } else {
        bus.completeConnect(this.plugged && address === ADDRESS);
      }
    };
    bus.onWriteByte = (byte) => {
      spend(9);
      if (control < 0) control = byte;
      else if (control & 0x40) this.takeData(byte);
      else this.takeCommand(byte);
      bus.completeWrite(this.plugged);
    };
  }

  /** Without power it forgets its settings and its picture. @param {boolean} plugged */
  plug(plugged) {
    this.plugged = plugged;
    if (!plugged) {
      this.settings.clear();
      this.glass.pixels.fill(1);
      this.command = [];
    }
  }

  /** @param {number} byte */
  takeData(byte) {
    const [column, page] = this.nextPlace();
    this.lastCode = 0;
    for (let bit = 0; bit < 8; bit++) this.glass.write(column, page * 8 + bit, (byte >> bit) & 1);
  }

  /** @param {number} byte */
  takeCommand(byte) {
    this.command.push(byte);
    const [code, ...values] = this.command;
    if (values.length < (ONE_ARGUMENT.includes(code) ? 1 : this.argumentsOf(code))) return;
    [this.command, this.lastCode] = [[], code];
    this.settings.set(code, values);
    this.obey(code, values);
  }

  /** 1 for each lit pixel; none is lit unless the module is set up to show its memory upright. */
  frame() {
    const isUpright = [DISPLAY_ON, FLIP_COLUMNS, FLIP_ROWS].every((code) =>
      this.settings.has(code),
    );
    return Array.from(this.glass.pixels, (pixel) => (isUpright && this.isSetUp() ? pixel : 0));
  }

  // The controllers differ in these.

  /** @returns {number[]} The column and page of the next byte. */
  nextPlace() {
    throw new Error("abstract");
  }

  /** @param {number} _code @returns {number} */
  argumentsOf(_code) {
    throw new Error("abstract");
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

/** It writes within one page at a time, and its glass shows columns 2 to 129 of 132. */
export class Sh1106 extends Oled {
  column = 0;
  page = 0;

  nextPlace() {
    return [this.column++ - 2, this.page];
  }

  /** @param {number} code */
  argumentsOf(code) {
    return Number(code === CONVERTER);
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
