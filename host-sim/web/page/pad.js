// The buttons on the screen. A thumb can slide from one direction to the next.

import { byId } from "./dom.js";

const SELECT = 4;

/** @param {import("./console.js").Console} board */
export function connectPad(board) {
  const pad = byId("pad", HTMLElement);
  /** @type {Element[]} */
  const buttons = [...pad.querySelectorAll("button")];
  /** The button that each finger holds. @type {Map<number, number>} */
  const held = new Map();

  /** @param {number} finger @param {number} [button] */
  const hold = (finger, button) => {
    const before = held.get(finger);
    if (button === before) return;
    if (button === undefined) held.delete(finger);
    else held.set(finger, button);
    // The new one goes down first, so that a run goes on round the corner.
    if (button !== undefined) board.move(button, true);
    if (before !== undefined && ![...held.values()].includes(before)) board.move(before, false);
    for (const [nth, key] of buttons.entries())
      key.classList.toggle("held", [...held.values()].includes(nth));
  };
  const under = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    buttons.indexOf(document.elementFromPoint(clientX, clientY) ?? pad);

  pad.onpointerdown = (event) => {
    event.preventDefault();
    board.takeKeys();
    pad.setPointerCapture(event.pointerId);
    if (under(event) >= 0) hold(event.pointerId, under(event));
  };
  pad.onpointermove = (event) => {
    const [finger, button] = [event.pointerId, under(event)];
    const isSteering = pad.hasPointerCapture(finger) && held.get(finger) !== SELECT;
    if (isSteering && button >= 0 && button !== SELECT) hold(finger, button);
  };
  pad.onpointerup = pad.onpointercancel = (event) => hold(event.pointerId);
  pad.oncontextmenu = (event) => event.preventDefault();
}
