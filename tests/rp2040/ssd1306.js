import { AddressWindow } from "./window.js";

const [WIDTH, HEIGHT, ADDRESS] = [128, 64, 0x3c];
const [ADDRESS_MODE, COLUMNS, PAGES, CHARGE_PUMP] = [0x20, 0x21, 0x22, 0x8d];
const [FLIP_COLUMNS, DISPLAY_ON, FLIP_ROWS] = [0xa1, 0xaf, 0xc8];
const ONE_ARGUMENT = [ADDRESS_MODE, CHARGE_PUMP, 0x81, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb];

/** A 128x64 SSD1306 module on I2C0. */
export class Ssd1306 {
  busBytes = 0;
  plugged = true;
  memory = new Uint8Array((WIDTH * HEIGHT) / 8);
  window = new AddressWindow();
  /** The last arguments of each command since power-on. @type {Map<number, number[]>} */
  settings = new Map();
  /** @type {number[]} */
  command = [];

  /** @param {import("rp2040js").RP2040} chip */
  constructor({ i2c: [bus] }) {
    /** The first byte of a transfer, which says whether data or commands follow. */
    let control = -1;
    bus.onConnect = (address) => {
      this.busBytes++;
      control = -1;
      bus.completeConnect(this.plugged && address === ADDRESS);
    };
    bus.onWriteByte = (byte) => {
      this.busBytes++;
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
      this.memory.fill(0x55);
      this.command = [];
    }
  }

  /** @param {number} byte */
  takeData(byte) {
    const [column, page] = this.window.next();
    this.memory[page * WIDTH + column] = byte;
  }

  /** @param {number} byte */
  takeCommand(byte) {
    this.command.push(byte);
    const [code, ...values] = this.command;
    const wanted = code === COLUMNS || code === PAGES ? 2 : Number(ONE_ARGUMENT.includes(code));
    if (values.length < wanted) return;
    this.command = [];
    this.settings.set(code, values);
    if (code === COLUMNS) this.window.columns = values;
    if (code === PAGES) this.window.rows = values;
    this.window.rewind();
  }

  /** 1 for each lit pixel; none is lit unless the module is set up to show its memory upright. */
  frame() {
    const isSetUp =
      [DISPLAY_ON, FLIP_COLUMNS, FLIP_ROWS].every((code) => this.settings.has(code)) &&
      this.settings.get(CHARGE_PUMP)?.[0] === 0x14 &&
      this.settings.get(ADDRESS_MODE)?.[0] === 0;
    return Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
      const [x, y] = [index % WIDTH, Math.floor(index / WIDTH)];
      return isSetUp ? (this.memory[(y >> 3) * WIDTH + x] >> (y & 7)) & 1 : 0;
    });
  }
}
