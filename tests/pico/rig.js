// The hardware round a chip, as `Rig` in ../tests/emulators/rig.rs describes it.

/**
 * @typedef {import("./rp2040.js").Rp2040 | import("./rp2350.js").Rp2350} Board
 *
 * @typedef {object} Module A display, as its maker's own program drives it.
 * @property {string} controller
 * @property {number[]} memory The controller's columns and rows.
 * @property {number} mode The MADCTL that shows a picture upright and in its true colours.
 * @property {number[]} window The left, top, width and height of the glass in that mode.
 * @property {boolean} is_inverted Whether it needs inversion to be on.
 * @property {number} most_mhz
 *
 * @typedef {object} Rig
 * @property {boolean} is_rp2350
 * @property {Module} module
 * @property {"i2c" | "spi" | "parallel"} bus
 * @property {number} unit Which of the two I2C or SPI buses.
 * @property {number} address
 * @property {Record<string, number>} pins Each signal that is wired.
 * @property {boolean} is_active_high The level of a button that is pressed.
 * @property {boolean} is_lit_low The level that lights the backlight.
 */

const [LOW, HIGH] = [0, 1];
export const [SPI, I2C] = [1, 3];

/** A rig's signals, by name. */
export class Wires {
  /** @param {Board} board @param {Rig} rig */
  constructor({ chip }, { pins }) {
    this.pins = new Map(Object.entries(pins).map(([name, pin]) => [name, chip.gpio[pin]]));
  }

  /** Whether the chip drives it to that level. One that is not wired is always at the right level. */
  is(/** @type {string} */ name, /** @type {boolean} */ isHigh) {
    const pin = this.pins.get(name);
    return !pin || Number(pin.value) === (isHigh ? HIGH : LOW);
  }

  /** Whether these pins are switched to that peripheral. @param {string[]} names @param {number} role */
  carry(names, role) {
    const ISOLATED = 0x100;
    return names.every((name) => {
      const pin = this.pins.get(name);
      return pin?.functionSelect === role && !(pin.padValue & ISOLATED);
    });
  }

  /** @param {string} name @param {() => void} listener */
  onChange(name, listener) {
    this.pins.get(name)?.addListener(listener);
  }

  /** Gives a way to ask whether a reset pin has been pulsed and let go. @param {string} name */
  watchReset(name) {
    let wasLow = !this.pins.has(name);
    this.onChange(name, () => {
      wasLow ||= this.is(name, false);
    });
    return () => wasLow && this.is(name, true);
  }
}
