import { ConsoleLogger, LogLevel, Simulator } from "rp2040js";
import { addBootRom } from "./boot_rom.js";
import { FlashCache, NANOS_PER_CYCLE } from "./timing.js";

const FLASH = 0x10000000;

/** A Pico. */
export class Rp2040 {
  family = 0xe48bff56;
  mhz = 125;
  /** The pages at which these peripherals lie. */
  oscillator = 0x40060;
  watchdog = 0x40058;
  cycles = 0;
  stackTop = 0x20040000;
  /** Where in the flash progress is kept. */
  saves = 0x1fc000;
  /** Whether the buses and the flash take their real time. */
  isTimed = false;
  /** Cycles that the next instruction must wait. */
  stall = 0;

  constructor() {
    const { rp2040: chip, clock } = new Simulator();
    this.chip = chip;
    this.clock = clock;
    chip.logger = new ConsoleLogger(LogLevel.Error, true);

    addBootRom(chip);

    // Where the boot ROM would leave off: at the second-stage boot loader.
    [chip.core.PC, chip.core.SP, chip.core.LR] = [FLASH, 0x20042000, 0];
  }

  /** @param {() => void} callback */
  createAlarm(callback) {
    return this.clock.createAlarm(callback);
  }

  /** From now on, reads from flash go through a model of its cache. */
  keepTime() {
    this.isTimed = true;
    const cache = new FlashCache();
    for (const name of /** @type {const} */ (["readUint8", "readUint16", "readUint32"])) {
      const read = this.chip[name].bind(this.chip);
      this.chip[name] = (address) => {
        if (address >>> 28 === FLASH >>> 28) this.stall += cache.read(address);
        return read(address);
      };
    }
  }

  /** Whether the flash is read with the quad command that the Pico's chip allows at full speed. */
  hasQuadFlash() {
    const QUAD_FRAMES = 2;
    return ((this.chip.readUint32(0x18000000) >> 21) & 3) === QUAD_FRAMES;
  }

  /** The emulator does not wake the core for SysTick by itself. */
  isAsleep() {
    return this.chip.core.waiting && !this.chip.core.pendingSystick;
  }

  stackPointer() {
    return this.chip.core.SP;
  }

  /** Runs one instruction. @param {number} speedUp */
  step(speedUp) {
    const cycles = this.chip.core.executeInstruction() + this.stall;
    this.stall = 0;
    this.cycles += cycles;
    this.clock.tick((cycles * NANOS_PER_CYCLE) / speedUp);
  }
}
