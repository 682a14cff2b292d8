import { download } from "./bytes.js";
import { byId, element } from "./dom.js";
import { Jobs, Refusal } from "./jobs.js";
import { ErrorLine, reword } from "./messages.js";

const MOST_NOTES = 10;
const WORKING = "working";

/**
 * Shows a command, with a button to save each file that it reads.
 * @param {string} id @param {string} command @param {import("./bytes.js").Named[]} [files]
 */
export function showCommand(id, command, files = []) {
  const button = (/** @type {import("./bytes.js").Named} */ named) =>
    Object.assign(element("button", `Save ${named.file}`), {
      type: "button",
      onclick: () => download(named),
    });
  byId(`${id}-command`, HTMLElement).textContent = command;
  byId(`${id}-files`, HTMLElement).replaceChildren(...(command ? files : []).map(button));
}

/** A part of the page that runs one job at a time, and shows its progress, notes and error as text. */
export class Panel {
  /** Is called when the user cancels a job. */
  onCancel = () => {};
  #bar = document.createElement("progress");
  #stage = element("span");

  /**
   * @param {string} id
   * @param {WebAssembly.Module} wasm
   * @param {Element} scope The controls that an error may stand beside.
   * @param {(option: string, block: number | null) => Element | null | undefined} find
   */
  constructor(id, wasm, scope, find) {
    this.id = id;
    this.find = find;
    this.jobs = new Jobs(wasm);
    this.frame = byId(`${id}-result`, HTMLElement);
    this.error = new ErrorLine(`${id}-error`, scope);
    const cancel = Object.assign(element("button", "Cancel"), { type: "button" });
    cancel.onclick = () => {
      this.stop();
      this.note(["Cancelled."]);
      this.onCancel();
    };
    this.#bar.ariaLabel = "Progress";
    byId(`${id}-progress`, HTMLElement).append(this.#stage, this.#bar, cancel);
  }

  /** Stops the job, since another is coming. */
  expect() {
    this.jobs.stop();
    this.#progress(WORKING, -1);
    this.frame.ariaBusy = "true";
  }

  stop() {
    this.jobs.stop();
    this.frame.ariaBusy = "false";
  }

  /**
   * Gives nothing if the job is refused, and never settles if it is stopped.
   * @param {import("./engine.js").Request} request
   * @param {import("./engine.js").Bytes} [file]
   * @param {(message: string) => string} [amend] Sees an error first.
   */
  async run(request, file, amend = (message) => message) {
    this.expect();
    try {
      const reply = await this.jobs.run(request, file, (...step) => this.#progress(...step));
      this.error.clear();
      this.note(reply.notes);
      return reply;
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      this.fail(amend(message), error instanceof Refusal ? error.block : null);
    } finally {
      this.stop();
    }
  }

  /** @param {string} message @param {number | null} [block] */
  fail(message, block = null) {
    this.stop();
    this.error.show(message, (option) => this.find(option, block));
    this.note([]);
    showCommand(this.id, "");
  }

  /** @param {string[]} notes */
  note(notes) {
    const item = (/** @type {string} */ note) =>
      element(
        "li",
        reword(note, (option) => this.find(option, null)),
      );
    byId(`${this.id}-notes`, HTMLElement).replaceChildren(...notes.slice(0, MOST_NOTES).map(item));
  }

  /** @param {string} stage @param {number} percent */
  #progress(stage, percent) {
    // A job that has begun its work has passed its checks.
    if (stage !== WORKING) this.error.clear();
    this.#stage.textContent = stage;
    if (percent < 0) this.#bar.removeAttribute("value");
    else this.#bar.value = percent / 100;
  }
}
