/** A display controller's address window: writes fill it left to right, then top to bottom. */
export class AddressWindow {
  columns = [0, 0];
  rows = [0, 0];
  x = 0;
  y = 0;

  rewind() {
    [this.x, this.y] = [this.columns[0], this.rows[0]];
  }

  /** Gives the column and row of the next write. */
  next() {
    const place = [this.x, this.y];
    if (this.x++ === this.columns[1]) {
      this.x = this.columns[0];
      this.y = this.y === this.rows[1] ? this.rows[0] : this.y + 1;
    }
    return place;
  }
}
