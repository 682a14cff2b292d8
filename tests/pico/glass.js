/** A display's pixels, and when they were written. */
export class Glass {
  /** The place whose change is awaited, as left, top, right and bottom. */
  watched = [0, 0, 0, 0];
  /** Whether every pixel has ever been written. */
  wasCovered = false;
  onChange = () => {};
  /** Called once every pixel has been written since the mark. */
  onRepainted = () => {};
  /** Called at each write to a pixel near the bottom right, which ends a scrolled frame. */
  onLastPixel = () => {};

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint16Array(width * height);
    this.isStale = new Uint8Array(width * height).fill(1);
    this.staleCount = width * height;
  }

  /** Starts a measurement. @param {number[]} watched */
  mark(watched) {
    this.watched = watched;
    this.isStale.fill(1);
    this.staleCount = this.isStale.length;
  }

  /** @param {number} x @param {number} y @param {number} value */
  write(x, y, value) {
    if (x < 0 || x >= this.width || y < 0 || y >= this.height) {
      throw new Error(`pixel ${x},${y} is outside the display`);
    }
    const index = y * this.width + x;
    const [left, top, right, bottom] = this.watched;
    if (this.pixels[index] !== value && x >= left && x < right && y >= top && y < bottom) {
      this.onChange();
    }
    this.pixels[index] = value;
    if (x === this.width - 4 && y === this.height - 4) this.onLastPixel();
    if (this.isStale[index]) {
      this.isStale[index] = 0;
      if (--this.staleCount > 0) return;
      this.wasCovered = true;
      this.onRepainted();
    }
  }
}
