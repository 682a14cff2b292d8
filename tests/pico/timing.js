// What the emulator leaves out of a Pico's time. All figures are cycles of its 125 MHz clock.

export const NANOS_PER_CYCLE = 8;
/** One bit at 400 kHz, with the rise time that the pull-ups add. */
export const I2C_BIT = 332;

/** A byte on SPI: eight bits, and a gap of one and a half. @param {number} divisor */
export const spiByte = (divisor) => 9.5 * divisor;

const [CACHE_BYTES, LINE_BYTES, WAYS] = [16 * 1024, 8, 2];
const SETS = CACHE_BYTES / LINE_BYTES / WAYS;
/** A quad read of one line takes 28 clocks at half speed; the rest is chip select. */
const MISS = 60;

/** The flash cache, which replaces the less recently used line of a set. */
export class FlashCache {
  newer = new Int32Array(SETS).fill(-1);
  older = new Int32Array(SETS).fill(-1);

  /** Gives the stall for a read. @param {number} address */
  read(address) {
    const line = (address & 0xffffff) >> 3;
    const set = line % SETS;
    if (this.newer[set] === line) return 0;
    const stall = this.older[set] === line ? 0 : MISS;
    this.older[set] = this.newer[set];
    this.newer[set] = line;
    return stall;
  }
}
