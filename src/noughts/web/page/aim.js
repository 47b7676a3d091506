// Choosing a cell. A mouse or a key plays at once. A finger first aims, where it might miss or
// where there is a reason to read, and plays with a second tap.

import { cellOf } from "./board.js";
import { all, byId, rove } from "./dom.js";

const FINGER_PX = 44;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Aim {
  key = null; // "row,column"
  isHeld = false; // by a first tap
  #isTouch = matchMedia("(pointer: coarse)").matches;
  #listener;

  /** The listener has `onAim()` and `onPlay(row, col)`. */
  constructor(listener) {
    this.#listener = listener;
    const on = (type, handle) =>
      byId("cells").addEventListener(type, (event) => {
        const button = event.target.closest("[data-cell]");
        if (button) handle(event, button);
      });
    on("pointerup", (event) => (this.#isTouch = event.pointerType !== "mouse"));
    on("pointermove", (event, button) => event.pointerType === "mouse" && this.#point(button));
    on("pointerout", () => this.isHeld || this.#point(null));
    on("focusin", (_, button) => this.#focus(button));
    on("focusout", () => this.isHeld || this.#point(null));
    on("keydown", (event, button) => this.#step(event, button));
    on("click", (event, button) => this.#choose(button, this.#isTouch && event.detail > 0));
    byId("confirm").addEventListener("click", () => this.isHeld && this.#play(this.key));
  }

  /** Whether a finger is in use, on cells that are too small for it. */
  get hasSmallCells() {
    return this.#isTouch && byId("cells").querySelector("[role=gridcell]").offsetWidth < FINGER_PX;
  }

  clear() {
    this.key = null;
    this.isHeld = false;
  }

  #point(button, isHeld = false) {
    const key = button?.dataset.cell ?? null;
    if (key === this.key && isHeld === this.isHeld) return;
    Object.assign(this, { key, isHeld });
    this.#listener.onAim();
  }

  #focus(button) {
    rove(all("[data-cell]"), button);
    if (button.matches(":focus-visible") && !this.isHeld) this.#point(button);
  }

  #choose(button, isTap) {
    const { cell, badge } = button.dataset;
    const isConfirmed = this.isHeld && this.key === cell;
    const needsAim = isTap && (this.hasSmallCells || (badge && badge !== "refuted"));
    if (button.getAttribute("aria-disabled") === "true") this.#point(null);
    else if (needsAim && !isConfirmed) this.#point(button, true);
    else this.#play(cell);
  }

  #play(key) {
    this.#listener.onPlay(...cellOf(key));
    this.#point(null);
  }

  #step(event, button) {
    if (event.altKey || event.metaKey) return;
    if (event.key === "Escape") this.#point(null);
    const [row, col] = cellOf(button.dataset.cell);
    const end = button.closest("[role=row]").children.length - 1;
    const move = { ...ARROWS, Home: [0, -col], End: [0, end - col] }[event.key];
    if (!move) return;
    event.preventDefault();
    this.isHeld = false;
    document.querySelector(`[data-cell="${row + move[0]},${col + move[1]}"]`)?.focus();
  }
}
