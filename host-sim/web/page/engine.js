// Calls into the WebAssembly. `host-sim/src/browser/mod.rs` defines the requests and replies.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{ job: string } & Record<string, unknown>} Request
 * @typedef {object} Reply
 * @property {string | null} error
 * @property {string[]} notes
 * @property {string} summary
 * @property {string} command
 * @property {string} file
 * @property {[number, number]} size
 * @property {number[] | null} saved
 * @property {string[]} grids
 * @property {string[]} algorithms
 * @property {{ name: string, title: string, images: string[] }[]} boards
 * @property {Form | null} form
 * @property {Bytes} bytes
 * @typedef {{ key: string, value: string, choices: string[], is_pin: boolean }} Field
 * @typedef {{ fields: Field[], table: string[][], display: string, controls: string }} Form
 * @typedef {(request: Request, file?: Bytes) => Reply} Engine
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(requestLength: number) => number} answer
 */

/** @param {Bytes} wasm @returns {Promise<Engine>} */
export async function startEngine(wasm) {
  const { instance } = await WebAssembly.instantiate(wasm);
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
