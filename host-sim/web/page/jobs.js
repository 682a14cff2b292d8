import { byId } from "./dom.js";

const workerUrl = URL.createObjectURL(
  new Blob([byId("worker", HTMLScriptElement).text], { type: "text/javascript" }),
);

/** The library's reason for not doing a job. */
export class Refusal extends Error {
  /** @param {string} message @param {number | null} [block] The chapter that is at fault. */
  constructor(message, block = null) {
    super(message);
    this.block = block;
  }
}

/** Runs one job at a time in a worker. A new job stops the one before. */
export class Jobs {
  /** @type {Worker | undefined} */
  #worker;
  #isBusy = false;
  #wasm;

  /** @param {WebAssembly.Module} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  /** The promise of a job that is stopped never settles. */
  stop() {
    if (!this.#isBusy || !this.#worker) return;
    // An answer may already be on its way.
    this.#worker.onmessage = null;
    this.#worker.terminate();
    [this.#worker, this.#isBusy] = [undefined, false];
  }

  /**
   * @param {import("./engine.js").Request} request
   * @param {import("./engine.js").Bytes} [file]
   * @param {import("./engine.js").OnProgress} [onProgress]
   * @returns {Promise<import("./engine.js").Reply>}
   */
  run(request, file, onProgress) {
    this.stop();
    if (!this.#worker) {
      this.#worker = new Worker(workerUrl);
      this.#worker.postMessage(this.#wasm);
    }
    const worker = this.#worker;
    this.#isBusy = true;
    worker.postMessage({ request, file });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => {
        if (data.progress) return onProgress?.(data.progress[0], data.progress[1]);
        this.#isBusy = false;
        if (data.error) reject(new Refusal(data.error, data.block));
        else resolve(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        this.stop();
        reject(new Error("the browser could not finish this, perhaps for lack of memory"));
      };
    });
  }
}
