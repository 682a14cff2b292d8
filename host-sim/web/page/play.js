// Play: the firmware's app, with a pad to touch and its progress kept.

import { fillForm, randomSeed, writeAddress } from "./address.js";
import { encode, fromBase64, toBase64 } from "./bytes.js";
import { Console } from "./console.js";
import { byId } from "./dom.js";
import { connectPad } from "./pad.js";

const SAVE_KEY = "hedgerow-progress";
/** Each Forget puts a new value here, by which other tabs know that their game is over. */
const FORGET_KEY = "hedgerow-forgotten";

function storedGame() {
  const text = localStorage.getItem(SAVE_KEY) ?? "";
  try {
    return fromBase64(text);
  } catch {
    // The library then reports that it is no saved game.
    return encode(text);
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
    this.console.isGreedy = true;
    connectPad(this.console);
    this.display.onchange = () => {
      this.switchOn();
      this.console.takeKeys();
    };
    byId("play-tab", HTMLElement).onclick = () => this.console.takeKeys();
    byId("forget", HTMLElement).onclick = () => {
      if (confirm("Forget every level and star in this browser?")) this.forget();
      this.console.takeKeys();
    };
    window.addEventListener("storage", () => this.followForget());
  }

  /** @param {URLSearchParams} settings */
  open(settings) {
    if (settings.size > 0) fillForm(this.form, settings);
    this.seed = settings.get("seed") ?? this.seed;
    if (this.running !== `${this.display.value} ${this.seed}`) this.switchOn();
    this.console.takeKeys();
  }

  /** A link's seed or display that cannot be used gives way to one that can. */
  switchOn() {
    /** @type {string[]} */
    const mended = [];
    for (let error = this.start(); error?.startsWith("--"); error = this.start()) {
      const isSeed = error.startsWith("--seed");
      mended.push(isSeed ? "seed" : "display");
      if (isSeed) this.seed = randomSeed();
      else this.display.selectedOptions[0].remove();
    }
    if (mended.length > 0 && this.running)
      this.error.textContent = `The link's ${mended.join(" and ")} could not be used, so the game starts with its own.`;
    writeAddress("play", Object.entries({ display: this.display.value, seed: this.seed }));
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
    return error;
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
