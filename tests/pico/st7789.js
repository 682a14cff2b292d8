import { GPIOPinState } from "rp2040js";
import { Glass } from "./glass.js";
import { NANOS_PER_CYCLE, spiByte } from "./timing.js";
import { AddressWindow } from "./window.js";

const [DATA_PIN, SELECT_PIN, BACKLIGHT_PIN] = [8, 9, 13];
const [SLEEP_OUT, INVERT, DISPLAY_ON] = [0x11, 0x21, 0x29];
const [COLUMNS, ROWS, WRITE, ADDRESS_MODE, PIXEL_FORMAT] = [0x2a, 0x2b, 0x2c, 0x36, 0x3a];
/** The clock polarity and phase bits of the control register. */
const MODE_3 = 0xc0;

/** An ST7789 on SPI1, wired as on the Waveshare Pico-LCD-1.3. */
export class St7789 {
  busBytes = 0;
  plugged = true;
  isBusy = false;
  missesOnce = false;
  window = new AddressWindow();
  /** The last arguments of each command. @type {Map<number, number[]>} */
  settings = new Map();
  code = 0;
  /** @type {number[]} */
  values = [];

  /** @param {import("./rp2040.js").Rp2040 | import("./rp2350.js").Rp2350} board @param {number} width */
  constructor(board, width) {
    const { spi, gpio } = board.chip;
    const bus = spi[1];
    this.glass = new Glass(width, 240);
    this.isHigh = (/** @type {number} */ pin) => Number(gpio[pin].value) === GPIOPinState.High;
    let [isLit, byte] = [false, 0];
    gpio[BACKLIGHT_PIN].addListener(() => {
      if (!isLit && this.isHigh(BACKLIGHT_PIN) && this.glass.staleCount > 0) {
        throw new Error("the backlight came on before the memory was cleared");
      }
      isLit ||= this.isHigh(BACKLIGHT_PIN);
    });
    // The pins count as the byte ends, so one that changes too soon spoils it, as on hardware.
    const arrive = () => {
      if (this.plugged && !this.isHigh(SELECT_PIN)) {
        if (this.isHigh(DATA_PIN)) this.takeData(byte);
        else this.takeCommand(byte);
      }
      this.isBusy = false;
      bus.completeTransmit(0);
    };
    const alarm = board.clock.createAlarm(arrive);
    bus.onTransmit = (/** @type {number} */ value) => {
      const [control, prescale] = [bus.readUint32(0), bus.readUint32(0x10)];
      if ((control & MODE_3) !== MODE_3)
        throw new Error("a module with no CS pin needs SPI mode 3");
      [byte, this.isBusy] = [value, true];
      this.busBytes++;
      if (board.isTimed) alarm.schedule(spiByte(prescale * (1 + (control >> 8))) * NANOS_PER_CYCLE);
      else arrive();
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
      this.glass.write(x, y, word(0));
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
    return Array.from(this.glass.pixels, (pixel) => (isSetUp ? pixel : 0));
  }
}
