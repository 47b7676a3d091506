// Choosing a cell. A mouse or a key plays at once. A finger first aims, where it might miss or
// where there is a reason to read, and plays with a second tap.

import { cellOf } from "./board.js";
import { all, byId, rove } from "./dom.js";
import { guard, isSecondTap } from "./guard.js";

const FINGER_PX = 44;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const buttonOf = (key) => document.querySelector(`[data-cell="${key}"]`);

export class Aim {
  key = null; // "row,column"
  isHeld = false; // by a first tap
  sent = null; // the key of the move that waits for its answer
  #early = []; // the keys of cells that were chosen meanwhile
  #board = null;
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
    on("click", (event, button) => this.#choose(event, button));
    byId("confirm").addEventListener("click", () => this.isHeld && this.#play(this.key));
  }

  /** Take a new view's board. Two people at one screen may be quicker than the connection, so a
   * move that came early is made now, unless someone else has moved in between. */
  update(board) {
    const isNextTurn = board.turn !== this.#board?.turn && board.legal.length > 0;
    if (this.sent) guard(buttonOf(this.sent) ?? byId("cells"));
    this.#board = board;
    this.sent = null;
    if (!isNextTurn) this.#early = [];
    if (this.#early.length) this.#play(this.#early.shift());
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

  /** An empty cell that the rules forbid is passed on too, so that the answer can say why. */
  #choose(event, button) {
    const { cell, badge, mark } = button.dataset;
    const isTap = this.#isTouch && event.detail > 0;
    const isLegal = button.getAttribute("aria-disabled") === "false";
    const isHardToHit = button.parentElement.offsetWidth < FINGER_PX;
    const needsAim = isTap && isLegal && (isHardToHit || (badge && badge !== "refuted"));
    const isConfirmed = this.isHeld && this.key === cell;
    if (mark || !this.#board.legal.length) this.#point(null);
    else if (needsAim && !isConfirmed) this.#point(button, true);
    else if (!isSecondTap(event, button)) this.#play(cell);
  }

  #play(key) {
    guard(buttonOf(key));
    if (!this.sent) {
      this.sent = key;
      this.#listener.onPlay(...cellOf(key));
    } else if (![this.sent, ...this.#early].includes(key)) {
      this.#early.push(key);
    }
    this.clear();
    this.#listener.onAim();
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
    buttonOf(`${row + move[0]},${col + move[1]}`)?.focus();
  }
}
