// Play: the firmware's app on a canvas, with keys, a pad to touch, and its progress kept.

import { fillForm, randomSeed, writeAddress } from "./address.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { byId } from "./dom.js";

const FRAME_MS = 20;
const SAVE_KEY = "hedgerow-progress";
/** Each Forget puts a new value here, by which other tabs know that their game is over. */
const FORGET_KEY = "hedgerow-forgotten";
/** The keys of up, down, left, right and select, which is the order of the app's buttons. */
const KEYS = [
  ["ArrowUp", "KeyW"],
  ["ArrowDown", "KeyS"],
  ["ArrowLeft", "KeyA"],
  ["ArrowRight", "KeyD"],
  ["Enter", "NumpadEnter", "Space"],
];

function storedGame() {
  const text = localStorage.getItem(SAVE_KEY) ?? "";
  try {
    return fromBase64(text);
  } catch {
    // The library then reports that it is no saved game.
    return new TextEncoder().encode(text);
  }
}

export class PlayView {
  form = byId("board", HTMLFormElement);
  display = byId("display", HTMLSelectElement);
  canvas = byId("screen", HTMLCanvasElement);
  error = byId("play-error", HTMLElement);
  seed = randomSeed();
  /** @type {{ button: number, is_down: boolean }[]} */
  changes = [];
  /** The value at `FORGET_KEY` when the board was switched on. @type {string | null} */
  lastForget = null;
  /** The display and the seed of the board that is switched on. */
  running = "";

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
    // After a click, the arrow keys should play. A keyboard's user may still be leafing through the list.
    let isClicked = false;
    this.display.onpointerdown = () => {
      isClicked = true;
    };
    this.display.onkeydown = () => {
      isClicked = false;
    };
    this.display.onchange = () => {
      this.switchOn();
      if (isClicked) this.takeKeys();
    };
    byId("play-tab", HTMLElement).onclick = () => this.takeKeys();
    byId("forget", HTMLElement).onclick = () => {
      if (confirm("Forget every level and star in this browser?")) this.forget();
    };
    window.addEventListener("storage", () => this.followForget());
    document.addEventListener("keydown", (event) => this.key(event, true));
    document.addEventListener("keyup", (event) => this.key(event, false));
    window.addEventListener("blur", () => {
      for (const button of KEYS.keys()) this.move(button, false);
    });
    for (const [button, pad] of byId("pad", HTMLElement).querySelectorAll("button").entries()) {
      pad.onpointerdown = (event) => {
        event.preventDefault();
        this.takeKeys();
        pad.setPointerCapture(event.pointerId);
        this.move(button, true);
      };
      pad.onlostpointercapture = () => this.move(button, false);
      pad.oncontextmenu = (event) => event.preventDefault();
    }
    setInterval(() => this.frame(), FRAME_MS);
  }

  /** @param {URLSearchParams} settings */
  open(settings) {
    if (settings.size > 0) fillForm(this.form, settings);
    this.seed = settings.get("seed") ?? this.seed;
    if (this.running !== `${this.display.value} ${this.seed}`) this.switchOn();
    this.takeKeys();
  }

  takeKeys() {
    this.canvas.focus({ preventScroll: true });
  }

  switchOn() {
    writeAddress("play", Object.entries({ display: this.display.value, seed: this.seed }));
    this.start();
  }

  start() {
    const { seed } = this;
    const display = this.display.value;
    let stored = new Uint8Array();
    this.error.textContent = "";
    try {
      this.lastForget = localStorage.getItem(FORGET_KEY);
      stored = storedGame();
    } catch {
      this.error.textContent = "This browser allows no storage, so progress will not be kept.";
    }
    const { error } = this.engine({ job: "start", display, seed }, stored);
    if (error) this.error.textContent = error;
    this.running = error ? "" : `${display} ${seed}`;
    this.canvas.hidden = !this.running;
    this.canvas.classList.toggle("round", display.includes("round"));
    byId("play-command", HTMLElement).textContent = error
      ? ""
      : `hedgerow sim --display ${display} --seed ${seed} --save game.sav`;
  }

  /** Adds a game's wins to whatever any tab has stored by now. @param {number[]} saved */
  save(saved) {
    try {
      if (this.followForget()) return;
      const { bytes, error } = this.engine({ job: "merge", saved }, storedGame());
      if (error) throw new Error(error);
      localStorage.setItem(SAVE_KEY, toBase64(bytes));
    } catch (error) {
      this.report("Progress was not kept", error);
    }
  }

  forget() {
    try {
      localStorage.removeItem(SAVE_KEY);
      localStorage.setItem(FORGET_KEY, String(Math.random()));
      this.start();
    } catch (error) {
      this.start();
      this.report("Other tabs may not forget", error);
    }
  }

  /** Starts again if another tab has forgotten the progress, and says whether it did. */
  followForget() {
    if (!this.running || localStorage.getItem(FORGET_KEY) === this.lastForget) return false;
    this.start();
    this.error.textContent ||= "Progress was forgotten in another tab, so the game starts again.";
    return true;
  }

  /** @param {string} what @param {unknown} error */
  report(what, error) {
    this.error.textContent = `${what}: ${error instanceof Error ? error.message : error}.`;
  }

  isShown() {
    return this.running !== "" && !document.hidden && !byId("play-view", HTMLElement).hidden;
  }

  /** @param {KeyboardEvent} event @param {boolean} isDown */
  key(event, isDown) {
    const button = KEYS.findIndex((codes) => codes.includes(event.code));
    if (button < 0) return;
    if (!isDown) return this.move(button, false);
    // Links and controls keep their own keys, and so do the browser's short cuts.
    const isOurs = event.target === this.canvas || event.target === document.body;
    if (!this.isShown() || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) this.move(button, true);
  }

  /** @param {number} button @param {boolean} isDown */
  move(button, isDown) {
    if (this.running) this.changes.push({ button, is_down: isDown });
  }

  frame() {
    if (!this.isShown()) return;
    const { bytes, size, saved } = this.engine({ job: "frame", buttons: this.changes.splice(0) });
    const [width, height] = size;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.canvas.style.setProperty("--shape", String(width / height));
    const picture = new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
    this.canvas.getContext("2d")?.putImageData(picture, 0, 0);
    if (saved) this.save(saved);
  }
}
