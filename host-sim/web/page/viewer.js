// A picture that can be zoomed, dragged and clicked. The browser's own scrolling does the panning.

import { showIn } from "./bytes.js";
import { byId } from "./dom.js";

const ZOOM_STEP = 1.6;
/** On the screen, in pixels: the widest that a picture grows, and one of its own pixels. */
const MOST_WIDTH = 60_000;
const MOST_SCALE = { png: 40, svg: 5 };
/** A mouse that moves farther than this while it is down drags, and does not click. */
const DRAG_PIXELS = 4;

export class Viewer {
  frame = byId("viewer", HTMLElement);
  picture = byId("solve-picture", HTMLImageElement);
  /** At 1, the whole picture fits. */
  zoom = 1;
  hasPixels = false;

  /** @param {(point: number[]) => void} onClick Takes a place in the picture's own pixels. */
  constructor(onClick) {
    const { frame, picture } = this;
    picture.onload = () => this.zoomBy(1);
    new ResizeObserver(() => this.zoomBy(1)).observe(frame);
    byId("zoom-in", HTMLElement).onclick = () => this.zoomBy(ZOOM_STEP);
    byId("zoom-out", HTMLElement).onclick = () => this.zoomBy(1 / ZOOM_STEP);
    byId("zoom-fit", HTMLElement).onclick = () => this.zoomBy(0);
    // A pinch on a touchpad comes as the wheel with Ctrl.
    frame.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 50)), event);
    };

    let spread = 0;
    const pinch = (/** @type {TouchEvent} */ event) => {
      if (event.touches.length !== 2) return;
      const [one, other] = event.touches;
      const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
      const clientX = (one.clientX + other.clientX) / 2;
      const clientY = (one.clientY + other.clientY) / 2;
      if (event.cancelable) event.preventDefault();
      if (event.type === "touchmove") this.zoomBy(now / spread, { clientX, clientY });
      spread = now || 1;
    };
    frame.addEventListener("touchstart", pinch, { passive: false });
    frame.addEventListener("touchmove", pinch, { passive: false });

    let travel = 0;
    picture.onpointerdown = ({ pointerId, pointerType }) => {
      travel = 0;
      if (pointerType === "mouse") picture.setPointerCapture(pointerId);
    };
    picture.onpointermove = ({ pointerId, pointerType, movementX, movementY }) => {
      if (pointerType !== "mouse" || !picture.hasPointerCapture(pointerId)) return;
      travel += Math.hypot(movementX, movementY);
      frame.scrollBy(-movementX, -movementY);
    };
    picture.onclick = (event) => {
      const [x, y] = this.shareAt(event);
      if (travel <= DRAG_PIXELS) onClick([x * picture.naturalWidth, y * picture.naturalHeight]);
    };
  }

  /** @param {import("./bytes.js").Named} named */
  show(named) {
    this.hasPixels = named.file.endsWith("png");
    showIn(this.picture, named);
  }

  clear() {
    this.zoom = 1;
    URL.revokeObjectURL(this.picture.src);
    this.picture.removeAttribute("src");
  }

  /** How far across and down the picture a place on the screen is. @param {{ clientX: number, clientY: number }} place */
  shareAt({ clientX, clientY }) {
    const { left, top, width, height } = this.picture.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  /** @param {number} factor @param {{ clientX: number, clientY: number }} [pivot] It stays where it is. */
  zoomBy(factor, pivot) {
    const { naturalWidth, naturalHeight, style } = this.picture;
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    if (!naturalWidth || !width) return;
    const fixed = pivot ?? { clientX: left + width / 2, clientY: top + height / 2 };
    const [x, y] = this.shareAt(fixed);

    const fit = Math.min(width / naturalWidth, height / naturalHeight);
    const most = Math.min(MOST_WIDTH / naturalWidth, MOST_SCALE[this.hasPixels ? "png" : "svg"]);
    this.zoom = Math.max(1, Math.min(this.zoom * factor, Math.max(2, most / fit)));
    // A whole number of the screen's pixels for each of the picture's keeps its tiles alike.
    const isCrisp = this.hasPixels && fit * this.zoom >= 2;
    const scale = isCrisp ? Math.floor(fit * this.zoom) : fit * this.zoom;
    style.imageRendering = isCrisp ? "pixelated" : "auto";
    style.width = `${Math.floor(naturalWidth * scale)}px`;
    this.frame.classList.toggle("zoomed", this.zoom > 1);

    const now = this.picture.getBoundingClientRect();
    this.frame.scrollBy(
      now.left + x * now.width - fixed.clientX,
      now.top + y * now.height - fixed.clientY,
    );
  }
}
