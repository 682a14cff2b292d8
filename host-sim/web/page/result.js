import { urlOf } from "./bytes.js";
import { byId, element } from "./dom.js";

/** A view's picture, with its messages and its command. All text is set as text. */
export class Result {
  /** @param {string} view */
  constructor(view) {
    this.frame = byId(`${view}-result`, HTMLElement);
    this.picture = byId(`${view}-picture`, HTMLImageElement);
    this.error = byId(`${view}-error`, HTMLElement);
    this.notes = byId(`${view}-notes`, HTMLElement);
    this.command = byId(`${view}-command`, HTMLElement);
  }

  /**
   * Shows the picture that a job gives, or else its error.
   * @param {Promise<import("./engine.js").Reply>} job
   */
  async show(job) {
    this.frame.ariaBusy = "true";
    let reply;
    try {
      reply = await job;
      URL.revokeObjectURL(this.picture.src);
      this.picture.src = urlOf(reply);
      this.tell(reply);
    } catch (error) {
      this.fail(error);
    }
    this.frame.ariaBusy = "false";
    this.frame.dataset.state = reply ? "shown" : "failed";
    return reply;
  }

  /** @param {import("./engine.js").Reply} reply */
  tell({ notes, command }) {
    this.error.textContent = "";
    this.command.textContent = command;
    this.notes.replaceChildren(...notes.slice(0, 10).map((note) => element("li", note)));
  }

  /** @param {unknown} error */
  fail(error) {
    this.error.textContent = error instanceof Error ? error.message : String(error);
    this.notes.replaceChildren();
  }
}
