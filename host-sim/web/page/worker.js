// Does long jobs off the page's thread. Its first message is the WebAssembly.

import { startEngine } from "./engine.js";

/** @type {Promise<import("./engine.js").Engine> | undefined} */
let started;

self.onmessage = async ({ data }) => {
  if (!started) {
    started = startEngine(data, (...progress) => self.postMessage({ progress }));
    return;
  }
  try {
    const reply = (await started)(data.request, data.file);
    self.postMessage(reply, { transfer: [reply.bytes.buffer] });
  } catch (error) {
    self.reportError(error);
  }
};
