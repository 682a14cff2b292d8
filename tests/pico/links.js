// The ways by which bytes reach a display.

import { I2C, SPI } from "./rig.js";
import { I2C_BIT, NANOS_PER_CYCLE, spiByte } from "./timing.js";

/**
 * @typedef {import("./rig.js").Board} Board
 * @typedef {import("./rig.js").Rig} Rig
 * @typedef {import("./rig.js").Wires} Wires
 * @typedef {import("./oled.js").Ssd1306 | import("./oled.js").Sh1106 | import("./lcd.js").Lcd} Display
 */

/** The clock polarity and phase bits of SPI's control register. */
const MODE_3 = 0xc0;

export class Link {
  busBytes = 0;
  plugged = true;
  isBusy = false;
  /** Makes an SSD1306 on I2C miss its next transfer of pixels. */
  missesOnce = false;

  /** @param {Board} board @param {Rig} rig @param {Wires} wires @param {Display} display */
  constructor(board, rig, wires, display) {
    this.board = board;
    this.wires = wires;
    this.display = display;
    this.isOutOfReset = wires.watchReset("reset");
    this[rig.bus](rig);
  }

  /** Without power a display forgets its settings and its picture. @param {boolean} plugged */
  plug(plugged) {
    this.plugged = plugged;
    if (!plugged) this.display.forget();
  }

  /** @param {boolean} isData @param {number} byte */
  deliver(isData, byte) {
    if (!this.plugged || !this.isOutOfReset() || !this.wires.is("cs", false)) return;
    if (isData) this.display.takeData(byte);
    else this.display.takeCommand(byte);
  }

  /** @param {Rig} rig */
  i2c({ unit, address }) {
    const { board, display } = this;
    const bus = board.chip.i2c[unit];
    /** The first byte of a transfer, which says whether data or commands follow. */
    let control = -1;
    const spend = (/** @type {number} */ bits) => {
      this.busBytes++;
      if (board.isTimed) board.stall += bits * I2C_BIT;
    };
    // It comes as late as on a real bus, by when the firmware has filled its FIFO.
    const refusal = board.createAlarm(() => bus.completeConnect(false));
    bus.onConnect = (/** @type {number} */ wanted) => {
      spend(11);
      control = -1;
      if (this.missesOnce && display.awaitsPixels) {
        this.missesOnce = false;
        refusal.schedule(11 * I2C_BIT * NANOS_PER_CYCLE);
      } else {
        const isWired = this.plugged && this.wires.carry(["sda", "scl"], I2C);
        bus.completeConnect(isWired && wanted === address);
      }
    };
    bus.onWriteByte = (/** @type {number} */ byte) => {
      spend(9);
      if (control < 0) control = byte;
      else this.deliver((control & 0x40) !== 0, byte);
      bus.completeWrite(this.plugged);
    };
  }

  /** @param {Rig} rig */
  spi({ unit, module }) {
    const { board, wires } = this;
    const bus = board.chip.spi[unit];
    let byte = 0;
    // The pins count as the byte ends, so one that changes too soon spoils it, as on hardware.
    const arrive = () => {
      this.deliver(wires.is("dc", true), byte);
      this.isBusy = false;
      bus.completeTransmit(0);
    };
    const alarm = board.createAlarm(arrive);
    bus.onTransmit = (/** @type {number} */ value) => {
      const control = bus.readUint32(0);
      const divisor = bus.readUint32(0x10) * (1 + (control >> 8));
      if (this.busBytes++ === 0) {
        if ((control & MODE_3) !== MODE_3) throw new Error("a module with no CS needs SPI mode 3");
        if (board.mhz / divisor > module.most_mhz) throw new Error("SPI is too fast");
        if (!wires.carry(["sck", "mosi"], SPI)) throw new Error("SPI is on other pins");
      }
      [byte, this.isBusy] = [value, true];
      if (board.isTimed) alarm.schedule(spiByte(divisor) * NANOS_PER_CYCLE);
      else arrive();
    };
  }

  /** @param {Rig} rig */
  parallel({ pins }) {
    const { board, wires } = this;
    const data = board.chip.gpio.slice(pins.d0, pins.d0 + 8);
    let [lastWrite, wasLow] = [-Infinity, false];
    wires.onChange("wr", () => {
      const isRising = wasLow && wires.is("wr", true);
      wasLow = wires.is("wr", false);
      if (!isRising || !wires.is("cs", false)) return;
      if (!wires.is("rd", true)) throw new Error("the display is read while it is written");
      if ((board.cycles - lastWrite) / board.mhz < 0.066) throw new Error("a write is too quick");
      [lastWrite, this.busBytes] = [board.cycles, this.busBytes + 1];
      let byte = 0;
      for (const [bit, pin] of data.entries()) byte |= Number(Number(pin.value) === 1) << bit;
      this.deliver(wires.is("dc", true), byte);
    });
  }
}
