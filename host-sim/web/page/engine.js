// Calls into the WebAssembly. `host-sim/src/browser/mod.rs` defines the requests and replies.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ job: string } & Record<string, unknown>} Request
 * @typedef {object} Reply
 * @property {string | null} error
 * @property {number | null} block
 * @property {string[]} notes
 * @property {string} summary
 * @property {string} command
 * @property {string} file
 * @property {string | null} text
 * @property {"start" | "goal" | null} lacks
 * @property {boolean} is_garden
 * @property {boolean} is_silhouette
 * @property {[number, number]} size
 * @property {number[] | null} saved
 * @property {string[]} grids
 * @property {string[]} algorithms
 * @property {string[]} shapes
 * @property {{ name: string, title: string, images: string[] }[]} boards
 * @property {Form | null} form
 * @property {Bytes} bytes
 * @typedef {{ key: string, value: string, choices: string[], is_pin: boolean }} Field
 * @typedef {{ fields: Field[], table: string[][], display: string, controls: string }} Form
 * @typedef {(request: Request, file?: Bytes) => Reply} Engine
 * @typedef {(stage: string, percent: number) => void} OnProgress The percentage is -1 if unknown.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(requestLength: number) => number} answer
 */

/** @param {WebAssembly.Module} wasm @param {OnProgress} [onProgress] @returns {Promise<Engine>} */
export async function startEngine(wasm, onProgress) {
  /** @type {(start: number, length: number, percent: number) => void} */
  const progress = (start, length, percent) => {
    const stage = new Uint8Array(memory.buffer, start >>> 0, length);
    onProgress?.(new TextDecoder().decode(stage), percent);
  };
  const instance = await WebAssembly.instantiate(wasm, { page: { progress } });
  const { memory, inbox, answer } = /** @type {Exports} */ (instance.exports);
  return (request, file = new Uint8Array()) => {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const start = inbox(json.length + file.length) >>> 0;
    new Uint8Array(memory.buffer).set(json, start);
    new Uint8Array(memory.buffer).set(file, start + json.length);

    const outbox = answer(json.length) >>> 0;
    const lengths = new DataView(memory.buffer, outbox);
    const middle = outbox + 8 + lengths.getUint32(0, true);
    const all = new Uint8Array(memory.buffer);
    const reply = JSON.parse(new TextDecoder().decode(all.subarray(outbox + 8, middle)));
    return { ...reply, bytes: all.slice(middle, middle + lengths.getUint32(4, true)) };
  };
}
