// Buttons, an analogue stick and a CST816 touch controller.

import { I2C } from "./rig.js";

const BUTTONS = ["up", "down", "left", "right", "select"];
const FIRST_ADC_PIN = 26;
const [TOUCH_ADDRESS, FINGERS] = [0x15, 0x02];

export class Controls {
  /** The column and row of the glass that is touched. @type {number[] | null} */
  finger = null;

  /** @param {import("./rig.js").Board} board @param {import("./rig.js").Rig} rig @param {import("./rig.js").Wires} wires */
  constructor(board, rig, wires) {
    this.chip = board.chip;
    this.rig = rig;
    this.wires = wires;
    if ("touch-sda" in rig.pins) this.addTouch(board.chip.i2c[(rig.pins["touch-sda"] >> 1) & 1]);
  }

  /** @param {string[]} held */
  hold(held) {
    const { pins, is_active_high } = this.rig;
    for (const name of BUTTONS) {
      const pin = this.wires.pins.get(name);
      // An open button leaves its pin to the pull that the firmware has chosen, once it has.
      const isSetUp = pin && pin.functionSelect !== 0x1f;
      const rest = isSetUp ? pin.pullupEnabled : !is_active_high;
      pin?.setInputValue(held.includes(name) ? is_active_high : rest);
    }
    for (const [axis, less, more] of [
      ["stick-x", "left", "right"],
      ["stick-y", "up", "down"],
    ]) {
      // A real stick rests off its middle, and does not reach its ends.
      const reading = 1900 + 1750 * (Number(held.includes(more)) - Number(held.includes(less)));
      if (axis in pins) this.chip.adc.channelValues[pins[axis] - FIRST_ADC_PIN] = reading;
    }
  }

  /** @param {import("./rig.js").Board["chip"]["i2c"][number]} bus */
  addTouch(bus) {
    const isOutOfReset = this.wires.watchReset("touch-reset");
    let [register, isFirst] = [0, true];
    bus.onConnect = (/** @type {number} */ address) => {
      isFirst = true;
      const isWired = this.wires.carry(["touch-sda", "touch-scl"], I2C);
      bus.completeConnect(isWired && isOutOfReset() && address === TOUCH_ADDRESS);
    };
    bus.onWriteByte = (/** @type {number} */ byte) => {
      if (isFirst) [register, isFirst] = [byte, false];
      bus.completeWrite(true);
    };
    bus.onReadByte = () => {
      const [x, y] = this.finger ?? [0, 0];
      // The top bits of the column say that the finger is in contact.
      const report = [Number(this.finger !== null), 0x80 | (x >> 8), x & 0xff, y >> 8, y & 0xff];
      bus.completeRead(report[register++ - FINGERS] ?? 0);
    };
  }
}
