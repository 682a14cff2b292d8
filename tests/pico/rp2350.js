import { ConsoleLogger, RP2350 } from "rp2350js";
import { addFlash } from "./qspi_flash.js";

const NANOS_PER_CYCLE = 1e9 / 150e6;
const ERRORS_ONLY = 3;
const SYSTICK_COUNT = 0xe018;

/** A Pico 2, started from its real boot ROM. Its buses and flash answer at once. */
export class Rp2350 {
  family = 0xe48bff59;
  mhz = 150;
  oscillator = 0x400e8;
  watchdog = 0x400d8;
  cycles = 0;
  stall = 0;
  stackTop = 0x20080000;
  saves = 0x3fb000;
  isTimed = false;

  constructor() {
    const chip = new RP2350({ coreArch: "arm" });
    this.chip = chip;
    this.clock = chip.clock;
    this.core = chip.armCore0;
    chip.logger = new ConsoleLogger(ERRORS_ONLY, true);

    this.allowUnalignedAccess();
    this.mendTimers();
    addFlash(chip);
  }

  /** The emulator has SysTick 16 bytes too high, and both it and the watchdog at an RP2040's rates. */
  mendTimers() {
    const { ppb, watchdog } = this.chip;
    if (!ppb) throw new Error("the chip has no Arm core");
    const mend = (/** @type {number} */ offset) => offset + (offset >> 4 === 0xe01 ? 16 : 0);
    const [read, write] = [ppb.readUint32ViaCore.bind(ppb), ppb.writeUint32ViaCore.bind(ppb)];
    ppb.readUint32ViaCore = (offset, core) => read(mend(offset), core);
    const [state] = ppb.coreState;
    ppb.writeUint32ViaCore = (offset, value, core) => {
      write(mend(offset), value, core);
      // It would also count its first period from the top, and not from the reload value.
      if (offset === SYSTICK_COUNT) state.systickTimer.set(state.systickReload);
    };
    state.systickTimer.frequency = this.mhz * 1e6;
    watchdog.timer.frequency = 1e6;
  }

  /** @param {() => void} callback */
  createAlarm(callback) {
    return this.clock.createAlarm(callback);
  }

  /** A Cortex-M33 may load and store at any address in memory, but the emulator refuses. */
  allowUnalignedAccess() {
    const { chip } = this;
    for (const bits of /** @type {const} */ ([16, 32])) {
      const [bytes, offsets] = [bits / 8, [0, 1, 2, 3].slice(0, bits / 8)];
      const [read, write] = [
        chip[`readUint${bits}`].bind(chip),
        chip[`writeUint${bits}`].bind(chip),
      ];
      chip[`readUint${bits}`] = (address) =>
        address % bytes === 0
          ? read(address)
          : offsets.reduce((sum, nth) => sum + chip.readUint8(address + nth) * 256 ** nth, 0);
      chip[`writeUint${bits}`] = (address, value) => {
        if (address % bytes === 0) return write(address, value);
        for (const nth of offsets) chip.writeUint8(address + nth, (value >>> (8 * nth)) & 0xff);
      };
    }
  }

  keepTime() {
    throw new Error("there is no timing model for the RP2350");
  }

  hasQuadFlash() {
    return false;
  }

  /** The emulator does not wake the core for SysTick by itself. */
  isAsleep() {
    this.core.waiting &&= !this.chip.ppb?.coreState[0].pendingSystick;
    return this.core.waiting;
  }

  stackPointer() {
    return this.stackTop;
  }

  /** Runs one instruction. @param {number} speedUp */
  step(speedUp) {
    const mustBorrow = this.subtractsTooMuch();
    const cycles = this.core.executeInstruction();
    if (mustBorrow) this.core.regs.C = false;
    this.cycles += cycles;
    this.clock.tick((cycles * NANOS_PER_CYCLE) / speedUp);
  }

  /**
   * Whether the next instruction is an SBCS.W of 0xFFFFFFFF and a borrow. The emulator wraps that
   * sum to 0 and loses the carry, so that every time is later than u64::MAX.
   */
  subtractsTooMuch() {
    const { regs } = this.core;
    if (regs.C || regs.itState || (this.chip.readUint16(regs.pc & ~1) & 0xfff0) !== 0xeb70)
      return false;
    const operands = this.chip.readUint16((regs.pc & ~1) + 2);
    const isUnshifted = (operands & 0x70f0) === 0;
    return isUnshifted && regs.r[operands & 0xf] >>> 0 === 0xffffffff;
  }
}
