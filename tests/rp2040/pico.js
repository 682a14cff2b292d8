// A Pico with a display and buttons, for the Rust tests in ../tests/emulators.
//
// Usage: node pico.js IMAGE.uf2 ssd1306|st7789 RTT_ADDRESS ENTROPY
// Each line of input is a Request in JSON, and is answered by one line of JSON.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { BasePeripheral, ConsoleLogger, LogLevel, Simulator } from "rp2040js";
import { Ssd1306 } from "./ssd1306.js";
import { St7789 } from "./st7789.js";

/**
 * @typedef {object} Request
 * @property {number} until_ms Run until the chip's clock reads this.
 * @property {number[]} grounded The pins whose buttons are held meanwhile.
 * @property {boolean} plugged Whether the display is there.
 * @property {boolean} frame Whether to answer with the display's pixels.
 */

const FLASH = 0x10000000;
const STACK_TOP = 0x20040000;
const NANOS_PER_CYCLE = 8;
const BUTTON_PINS = [2, 3, 16, 18, 20];

const [image, model, rttAddress, entropy] = process.argv.slice(2);
const { rp2040: chip, clock } = new Simulator();
const display = model === "ssd1306" ? new Ssd1306(chip) : new St7789(chip);
chip.logger = new ConsoleLogger(LogLevel.Error, true);

/** The emulator has no ring oscillator. This one's random bit is stuck if ENTROPY is 0. */
class RingOscillator extends BasePeripheral {
  noise = Number(entropy);

  readUint32() {
    this.noise = (this.noise * 48271) % 0x7fffffff;
    return (this.noise >> 8) & 1;
  }
}
chip.peripherals[0x40060] = new RingOscillator(chip, "ROSC");

Object.assign(chip.peripherals[0x40058], {
  onWatchdogTrigger() {
    throw new Error("the firmware hung, and its watchdog fired");
  },
});

/** Copies a UF2 file's blocks into flash. @param {Buffer} file */
function flash(file) {
  for (let block = 0; block < file.length; block += 512) {
    const [address, length] = [file.readUInt32LE(block + 12), file.readUInt32LE(block + 16)];
    chip.flash.set(file.subarray(block + 32, block + 32 + length), address - FLASH);
  }
}

/** Empties the RTT buffer, as a debug probe would. */
function readLog() {
  const field = (/** @type {number} */ offset) => chip.readUint32(Number(rttAddress) + offset);
  const [buffer, size, written] = [field(28), field(32), field(36)];
  const bytes = [];
  for (let read = field(40); read !== written; read = (read + 1) % size) {
    bytes.push(chip.readUint8(buffer + read));
  }
  chip.writeUint32(Number(rttAddress) + 40, written);
  return bytes;
}

let lowestStack = STACK_TOP;
/** The work since the core last slept: one frame of the app, and its drawing. */
let tick = { instructions: 0, busBytesBefore: 0 };

/** Gives the instructions and bus bytes of each tick. @param {number} untilNanos */
function run(untilNanos) {
  const { core } = chip;
  const ticks = [];
  while (clock.nanos < untilNanos) {
    // The emulator does not wake the core for SysTick by itself.
    if (core.waiting && !core.pendingSystick) {
      if (tick.instructions > 0) {
        ticks.push([tick.instructions, display.busBytes - tick.busBytesBefore]);
      }
      tick = { instructions: 0, busBytesBefore: display.busBytes };
      clock.tick(Math.min(clock.nanosToNextAlarm, untilNanos - clock.nanos));
    } else {
      clock.tick(core.executeInstruction() * NANOS_PER_CYCLE);
      tick.instructions++;
      lowestStack = Math.min(lowestStack, core.SP);
    }
  }
  return ticks;
}

flash(readFileSync(image));
// Where the boot ROM would leave off: at the second-stage boot loader.
chip.core.PC = FLASH;
chip.core.SP = 0x20042000;
chip.core.LR = 0;

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {Request} */
  const request = JSON.parse(line);
  for (const pin of BUTTON_PINS) {
    chip.gpio[pin].setInputValue(!request.grounded.includes(pin));
  }
  display.plug(request.plugged);

  const ticks = run(request.until_ms * 1e6);
  const reply = {
    ticks,
    stack_bytes: STACK_TOP - lowestStack,
    log: readLog(),
    frame: request.frame ? display.frame() : [],
  };
  console.log(JSON.stringify(reply));
}
