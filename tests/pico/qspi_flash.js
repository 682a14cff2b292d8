// A flash chip behind the RP2350's direct mode, which rp2350js lacks, so that the real boot ROM can save.

const [CSR, TX, RX] = [0, 4, 8];
const [SELECT, RX_EMPTY] = [1 << 2, 1 << 16];
const [WIDE, NO_PUSH] = [1 << 18, 1 << 20];
const [PROGRAM, WRITE_ENABLE, ERASE_SECTOR] = [0x02, 0x06, 0x20];

/** @param {import("rp2350js").RP2350} chip */
export function addFlash(chip) {
  // The ROM gives up if the flash's pins read as forced, as those that the emulator lacks do.
  Object.assign(chip.peripherals[0x40030], { readUint32: () => 0 });
  const port = chip.peripherals[0x400d0];
  const [read, write] = [port.readUint32.bind(port), port.writeUint32.bind(port)];
  let [unread, isWritable] = [0, false];
  /** What has been sent since the chip was selected. @type {number[]} */
  const sent = [];

  const obey = () => {
    const [code, high, middle, low, ...data] = sent.splice(0);
    const address = (high << 16) | (middle << 8) | low;
    if (code === PROGRAM && isWritable) {
      for (const [nth, byte] of data.entries()) chip.flash[address + nth] &= byte;
    }
    if (code === ERASE_SECTOR && isWritable) chip.flash.fill(0xff, address, address + 4096);
    if (code !== undefined) isWritable = code === WRITE_ENABLE;
  };

  port.readUint32 = (offset) => {
    if (offset === RX) unread = Math.max(unread - 1, 0);
    return offset === CSR && unread > 0 ? read(offset) & ~RX_EMPTY : read(offset);
  };
  port.writeUint32 = (offset, value) => {
    write(offset, value);
    if (offset === CSR && !(value & SELECT)) obey();
    if (offset !== TX) return;
    sent.push(value & 0xff, ...(value & WIDE ? [(value >> 8) & 0xff] : []));
    unread += Number(!(value & NO_PUSH));
  };
}
