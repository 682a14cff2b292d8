// A Pico or a Pico 2 with a display and buttons, for the Rust tests in ../tests/emulators.
//
// Usage: node pico.js IMAGE.uf2 RIG RTT_ADDRESS ENTROPY, where RIG is the hardware, in JSON.
// Each line of input is a Request in JSON, and is answered by one line of JSON.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Controls } from "./controls.js";
import { Lcd } from "./lcd.js";
import { Link } from "./links.js";
import { Sh1106, Ssd1306 } from "./oled.js";
import { Wires } from "./rig.js";
import { Rp2040 } from "./rp2040.js";
import { Rp2350 } from "./rp2350.js";

/**
 * @typedef {object} Request
 * @property {number} until_ms Run until the chip's clock reads this.
 * @property {"plain" | "fast" | "real"} pace See `Pace` in the Rust tests.
 * @property {string[]} held The buttons that are down meanwhile, or the way that a stick leans.
 * @property {number[] | null} finger The place that is touched meanwhile.
 * @property {boolean} plugged Whether the display is there.
 * @property {boolean} glitch Whether the display is to miss one transfer.
 * @property {number[] | null} watch Starts the stopwatch, for a change within these edges.
 * @property {boolean} frame Whether to answer with the display's pixels.
 * @property {number[] | null} put_saves Bytes to put where the board keeps its progress.
 * @property {boolean} saves Whether to answer with all of that part of the flash.
 */

const FLASH = 0x10000000;
const SAVES_BYTES = 16 * 1024;

const [image, rigText, rttAddress, entropy] = process.argv.slice(2);
/** @type {import("./rig.js").Rig} */
const rig = JSON.parse(rigText);
const board = rig.is_rp2350 ? new Rp2350() : new Rp2040();
const { chip, clock } = board;
const wires = new Wires(board, rig);
const Display = { ssd1306: Ssd1306, sh1106: Sh1106 }[rig.module.controller] ?? Lcd;
const display = new Display(rig, wires);
const link = new Link(board, rig, wires, display);
const controls = new Controls(board, rig, wires);

// The ring oscillator's random bit. With an entropy of 0 it is stuck.
let noise = Number(entropy);
chip.peripherals[board.oscillator] = {
  readUint32() {
    noise = (noise * 48271) % 0x7fffffff;
    return (noise >> 8) & 1;
  },
  writeUint32() {},
  writeUint32Atomic() {},
};
Object.assign(chip.peripherals[board.watchdog], {
  onWatchdogTrigger() {
    throw new Error("the firmware hung, and its watchdog fired");
  },
});

/** Copies a UF2 file into flash, if the boot ROM would. @param {Buffer} file */
function flash(file) {
  for (let block = 0; block < file.length; block += 512) {
    const word = (/** @type {number} */ nth) => file.readUInt32LE(block + 4 * nth);
    const [address, count] = [word(3), file.length / 512];
    const header = [0x0a324655, 0x9e5d5157, 0x2000, address & ~0xff, 256, block / 512, count];
    if (
      [...header, board.family].some((value, nth) => word(nth) !== value) ||
      word(127) !== 0x0ab16f30
    ) {
      throw new Error(`the boot ROM would not take block ${block / 512}`);
    }
    if (address + 256 > FLASH + board.saves) throw new Error("the image would wipe progress");
    chip.flash.set(file.subarray(block + 32, block + 32 + 256), address - FLASH);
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

let [lowestStack, instructions] = [board.stackTop, 0];
const now = () => ({ instructions, bus_bytes: link.busBytes, ms: clock.nanos / 1e6 });
/** @param {ReturnType<now>} then */
const since = (then) => ({
  instructions: instructions - then.instructions,
  bus_bytes: link.busBytes - then.bus_bytes,
  ms: clock.nanos / 1e6 - then.ms,
});

/** @type {ReturnType<now>[]} */
const ticks = [];
let tickStart = now();
/** A tick ends when the board sleeps, or when it ends a large frame and goes straight on. */
function endTick() {
  if (instructions > tickStart.instructions) ticks.push(since(tickStart));
  tickStart = now();
}
display.glass.onLastPixel = endTick;

/** @type {Record<string, ReturnType<now>>} */
let stopwatch = {};
/** @param {number[]} watched */
function startStopwatch(watched) {
  const start = now();
  stopwatch = {};
  display.glass.mark(watched);
  display.glass.onChange = () => {
    stopwatch.changed ??= since(start);
  };
  display.glass.onRepainted = () => {
    stopwatch.repainted = since(start);
  };
}

/** @param {number} untilNanos @param {number} speedUp */
function run(untilNanos, speedUp) {
  while (clock.nanos < untilNanos) {
    if (board.isAsleep()) {
      if (!link.isBusy) endTick();
      clock.tick(Math.min(clock.nanosToNextAlarm || Infinity, untilNanos - clock.nanos));
      if (!link.isBusy && instructions === tickStart.instructions) tickStart = now();
    } else {
      board.step(speedUp);
      instructions++;
      lowestStack = Math.min(lowestStack, board.stackPointer());
    }
  }
}

chip.flash.fill(0xff, board.saves, board.saves + SAVES_BYTES);
flash(readFileSync(image));

// The firmware's clock begins once the boot ROM is done, just after the watchdog.
const hasWatchdog = () => (chip.readUint32(board.watchdog << 12) & (1 << 30)) !== 0;
while (!hasWatchdog() && clock.nanos < 1e9) run(clock.nanos + 1e4, 1);
const startNanos = clock.nanos;

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {Request} */
  const request = JSON.parse(line);
  controls.hold(request.held);
  controls.finger = request.finger;
  if (request.put_saves) chip.flash.set(request.put_saves, board.saves);
  link.plug(request.plugged);
  link.missesOnce ||= request.glitch;
  if (request.pace === "real" && !board.isTimed) board.keepTime();
  if (request.watch) startStopwatch(request.watch);

  run(startNanos + request.until_ms * 1e6, request.pace === "fast" ? 16 : 1);
  const reply = {
    ticks: ticks.splice(0),
    stopwatch,
    has_quad_flash: board.hasQuadFlash(),
    has_watchdog: hasWatchdog(),
    used_pins: chip.gpio.flatMap((pin, nth) => (pin.functionSelect === 0x1f ? [] : [nth])),
    stack_bytes: board.stackTop - lowestStack,
    log: readLog(),
    saves: request.saves ? [...chip.flash.subarray(board.saves, board.saves + SAVES_BYTES)] : [],
    frame: request.frame ? display.frame() : [],
  };
  console.log(JSON.stringify(reply));
}
