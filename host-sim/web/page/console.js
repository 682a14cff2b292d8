// The firmware's app on a canvas, driven by keys, taps and swipes.

const FRAME_MS = 20;
/** The keys of up, down, left, right and select, which is the order of the app's buttons. */
const KEYS = [
  ["ArrowUp", "KeyW"],
  ["ArrowDown", "KeyS"],
  ["ArrowLeft", "KeyA"],
  ["ArrowRight", "KeyD"],
  ["Enter", "NumpadEnter", "Space"],
];

export class Console {
  /** @type {({ button: number, is_down: boolean } | { finger: number[] | null })[]} */
  changes = [];
  isRunning = false;
  /** Whether the directions are taken from a list or a button that has the focus. */
  isGreedy = false;
  /** Takes the saved game after each win. @type {(saved: number[]) => void} */
  onWin = () => {};

  /** @param {import("./engine.js").Engine} engine @param {HTMLCanvasElement} canvas */
  constructor(engine, canvas) {
    this.engine = engine;
    this.canvas = canvas;
    document.addEventListener("keydown", (event) => this.key(event, true));
    document.addEventListener("keyup", (event) => this.key(event, false));
    window.addEventListener("blur", () => {
      for (const button of KEYS.keys()) this.move(button, false);
    });
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      this.touch(event);
    };
    canvas.onpointermove = (event) => this.touch(event);
    canvas.onlostpointercapture = () => this.changes.push({ finger: null });
    canvas.oncontextmenu = (event) => event.preventDefault();
    setInterval(() => this.frame(), FRAME_MS);
  }

  /**
   * Switches a board on, and gives any error.
   * @param {{ display: string, controls: string, seed: string }} board
   * @param {import("./engine.js").Bytes} [stored] A saved game.
   */
  start(board, stored) {
    const { error } = this.engine({ job: "start", ...board }, stored);
    [this.isRunning, this.canvas.hidden, this.changes] = [!error, Boolean(error), []];
    this.canvas.classList.toggle("round", board.display.includes("round"));
    return error;
  }

  takeKeys() {
    this.canvas.focus({ preventScroll: true });
  }

  isShown() {
    return this.isRunning && !document.hidden && !this.canvas.closest("[hidden]");
  }

  /** @param {KeyboardEvent} event @param {boolean} isDown */
  key(event, isDown) {
    const button = KEYS.findIndex((codes) => codes.includes(event.code));
    if (button < 0) return;
    if (!isDown) return this.move(button, false);
    // Links and controls keep Enter and Space, and the browser keeps its short cuts.
    const isFree = event.target === this.canvas || event.target === document.body;
    const isOurs = isFree || (this.isGreedy && button < KEYS.length - 1);
    if (!this.isShown() || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.takeKeys();
    if (!event.repeat) this.move(button, true);
  }

  /** @param {number} button @param {boolean} isDown */
  move(button, isDown) {
    if (this.isRunning) this.changes.push({ button, is_down: isDown });
  }

  /** @param {PointerEvent} event */
  touch({ pointerId, offsetX, offsetY }) {
    if (!this.canvas.hasPointerCapture(pointerId)) return;
    const scale = this.canvas.width / this.canvas.clientWidth;
    this.changes.push({ finger: [Math.floor(offsetX * scale), Math.floor(offsetY * scale)] });
  }

  frame() {
    if (!this.isShown()) return;
    const { bytes, size, saved } = this.engine({ job: "frame", changes: this.changes.splice(0) });
    const [width, height] = size;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.canvas.style.setProperty("--shape", String(width / height));
    const picture = new ImageData(new Uint8ClampedArray(bytes.buffer), width, height);
    this.canvas.getContext("2d")?.putImageData(picture, 0, 0);
    if (saved) this.onWin(saved);
  }
}
