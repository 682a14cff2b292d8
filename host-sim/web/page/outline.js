// The outline of a maze in Make: none, a shape, a name, or a mask from a file.

import { choose } from "./address.js";
import { bytesOf, checksum, embedded, fromBase64, nameOf, showIn, toBase64 } from "./bytes.js";
import { byId, offer, onChoice } from "./dom.js";
import { Jobs } from "./jobs.js";
import { keep, recall } from "./memory.js";

/** A longer address may be cut short when it is shared. */
const MOST_LINKED_MASK_BYTES = 20_000;
/** A mask with more columns or rows than this is scaled to so many rows. */
const LARGEST_UNSCALED = 60;
const SCALED_ROWS = "30";

/** Its bytes are missing if a link could not carry them. @typedef {{ file: string, sum: string, bytes?: import("./engine.js").Bytes }} Mask */

export class Outline {
  list = byId("outline", HTMLSelectElement);
  text = byId("text", HTMLInputElement);
  invert = byId("invert", HTMLInputElement);
  join = byId("join", HTMLInputElement);
  thumbnail = byId("mask-picture", HTMLImageElement);
  sides = [byId("columns", HTMLInputElement), byId("rows", HTMLInputElement)];
  /** The size to go back to, while there is an outline. @type {string[] | undefined} */
  plainSize;
  /** @type {Mask | undefined} */
  mask;
  /** The masks that are too large for a link, by their checksums. @type {Map<string, import("./engine.js").Bytes>} */
  large = new Map(recall("mask"));
  remark = "";
  /** What the thumbnail shows. */
  pictured = "";

  /** @param {WebAssembly.Module} wasm @param {() => void} onChange */
  constructor(wasm, onChange) {
    this.reader = new Jobs(wasm);
    this.painter = new Jobs(wasm);
    this.onChange = onChange;
    // This comes before the form hears of the change.
    this.list.oninput = () => {
      this.setMask(undefined);
      this.text.value = this.list.value === "a name" ? "Maya" : "";
      this.setSize(this.list.value && !this.wantsMask() ? ["", ""] : undefined);
    };
    onChoice("mask", (file) => this.take(file));
    byId("mask-heart", HTMLElement).onclick = () =>
      this.take(new File([embedded("heart")], "heart.txt"));
  }

  wantsMask() {
    return this.list.value === "a mask";
  }

  /** @param {URLSearchParams} link */
  follow(link) {
    const [file, data] = [link.get("mask"), link.get("mask-data")];
    choose(this.list, file ? "a mask" : link.get("text") ? "a name" : (link.get("shape") ?? ""));
    this.plainSize = this.list.value ? this.sides.map((side) => side.defaultValue) : undefined;
    this.reader.stop();
    this.remark = "";
    const sum = link.get("mask-sum") ?? "";
    this.mask = file ? { file, sum, bytes: this.large.get(sum) } : undefined;
    try {
      const bytes = data && fromBase64(data);
      if (file && bytes) this.mask = { file, sum: checksum(bytes), bytes };
    } catch {
      // The mask is then reported as missing.
    }
  }

  /** @param {File} chosen */
  async take(chosen) {
    const [file, bytes] = [nameOf(chosen), await bytesOf(chosen)];
    const mask = { file, bytes, sum: checksum(bytes) };
    if (bytes.length > MOST_LINKED_MASK_BYTES) {
      this.large.set(mask.sum, bytes);
      keep("mask", [[mask.sum, bytes]]);
    }
    const missing = this.mask?.bytes ? undefined : this.mask;
    if (missing && (missing.sum ? missing.sum === mask.sum : missing.file === file)) {
      this.mask = mask;
      return this.onChange();
    }
    // A mask that cannot be read is refused when the maze is made.
    const request = { job: "mask", name: file, is_inverted: false };
    const reply = await this.reader.run(request, bytes).catch(() => undefined);
    this.setMask(mask);
    this.remark = missing
      ? "This is not the link's mask, so the maze is a new one."
      : (reply?.summary ?? "");
    this.invert.checked = reply?.is_silhouette ?? false;
    this.setSize(["", Math.max(0, ...(reply?.size ?? [])) > LARGEST_UNSCALED ? SCALED_ROWS : ""]);
    this.onChange();
  }

  /** What was set for one mask does not outlive it. @param {Mask | undefined} mask */
  setMask(mask) {
    this.reader.stop();
    [this.mask, this.remark, this.invert.checked, this.join.checked] = [mask, "", false, false];
  }

  /** With none, the size from before the outline comes back. @param {string[] | undefined} size */
  setSize(size) {
    const plain = this.plainSize ?? this.sides.map((side) => side.value);
    this.plainSize = size && plain;
    for (const [nth, side] of this.sides.entries()) side.value = (size ?? plain)[nth];
  }

  /** Offers the controls that apply. */
  show() {
    const { file = "", bytes, sum } = this.mask ?? {};
    offer("text-options", this.list.value === "a name");
    offer("mask-choice", this.wantsMask());
    offer("mask-options", Boolean(this.mask));
    const isLinked = (bytes?.length ?? 0) <= MOST_LINKED_MASK_BYTES;
    byId("mask-name", HTMLElement).textContent = file;
    byId("link-remark", HTMLElement).textContent = isLinked ? "" : `Send ${file} with it.`;
    byId("mask-remark", HTMLElement).textContent = this.remark;

    const wanted = bytes ? `${sum} ${this.invert.checked}` : "";
    if (wanted === this.pictured) return;
    this.pictured = wanted;
    this.painter.stop();
    this.thumbnail.removeAttribute("src");
    if (!bytes) return;
    this.painter.run({ job: "mask", name: file, is_inverted: this.invert.checked }, bytes).then(
      (reply) => showIn(this.thumbnail, reply),
      () => {},
    );
  }

  /** Those that no named control holds. @returns {[string, string][]} */
  flags() {
    if (this.mask) return [["mask", this.mask.file]];
    return ["", "a name", "a mask"].includes(this.list.value) ? [] : [["shape", this.list.value]];
  }

  /** @returns {[string, string][]} */
  linked() {
    const { bytes, sum } = this.mask ?? {};
    if (bytes && bytes.length <= MOST_LINKED_MASK_BYTES)
      return [...this.flags(), ["mask-data", toBase64(bytes)]];
    return sum ? [...this.flags(), ["mask-sum", sum]] : this.flags();
  }
}
