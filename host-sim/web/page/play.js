// Play: the firmware's app, with a pad to touch and its progress kept.

import { fillForm, randomSeed, writeAddress } from "./address.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { Console } from "./console.js";
import { byId } from "./dom.js";

const SAVE_KEY = "hedgerow-progress";
/** Each Forget puts a new value here, by which other tabs know that their game is over. */
const FORGET_KEY = "hedgerow-forgotten";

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
  error = byId("play-error", HTMLElement);
  seed = randomSeed();
  /** The value at `FORGET_KEY` when the board was switched on. @type {string | null} */
  lastForget = null;
  /** The display and the seed of the board that is switched on. */
  running = "";

  /** @param {import("./engine.js").Engine} engine */
  constructor(engine) {
    this.engine = engine;
    this.console = new Console(engine, byId("screen", HTMLCanvasElement));
    this.console.onWin = (saved) => this.save(saved);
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
      if (isClicked) this.console.takeKeys();
    };
    byId("play-tab", HTMLElement).onclick = () => this.console.takeKeys();
    byId("forget", HTMLElement).onclick = () => {
      if (confirm("Forget every level and star in this browser?")) this.forget();
    };
    window.addEventListener("storage", () => this.followForget());
    for (const [button, pad] of byId("pad", HTMLElement).querySelectorAll("button").entries()) {
      pad.onpointerdown = (event) => {
        event.preventDefault();
        this.console.takeKeys();
        pad.setPointerCapture(event.pointerId);
        this.console.move(button, true);
      };
      pad.onlostpointercapture = () => this.console.move(button, false);
      pad.oncontextmenu = (event) => event.preventDefault();
    }
  }

  /** @param {URLSearchParams} settings */
  open(settings) {
    if (settings.size > 0) fillForm(this.form, settings);
    this.seed = settings.get("seed") ?? this.seed;
    if (this.running !== `${this.display.value} ${this.seed}`) this.switchOn();
    this.console.takeKeys();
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
    const error = this.console.start({ display, controls: "five", seed }, stored);
    if (error) this.error.textContent = error;
    this.running = error ? "" : `${display} ${seed}`;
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
}
