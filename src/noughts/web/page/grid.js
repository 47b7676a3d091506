// The elements of a board of one shape, and where each lies. Lengths are in cells' widths.

import { byId, make, rove } from "./dom.js";

const TRAY_GAP = 0.26;
const ROOMY_SIDE = 6; // up to here, a cell has room for words

export const shapeOf = ({ variant, rows }) => `${variant} ${rows[0].length} ${rows.length}`;

export class Grid {
  constructor(board) {
    this.shape = shapeOf(board);
    this.height = board.rows.length;
    this.width = board.rows[0].length;
    this.isDense = Math.max(this.width, this.height) > ROOMY_SIDE;
    this.gap = board.small_boards.length ? TRAY_GAP : 0;
    this.across = this.offset(this.width - 1) + 1;
    this.down = this.offset(this.height - 1) + 1;
    this.buttons = new Map(); // by "row,column"
    this.trays = board.small_boards.map(({ cells }) => this.#place(make("div", { class: "tray" }), cells[0]));
    this.trayOf = new Map(board.small_boards.flatMap(({ cells }, n) => cells.map((cell) => [String(cell), n])));

    byId("frame").style.setProperty("--across", this.across);
    byId("frame").style.setProperty("--down", this.down);
    byId("overlay").setAttribute("viewBox", `0 0 ${this.across} ${this.down}`);
    byId("trays").replaceChildren(...this.trays);
    byId("cells").replaceChildren(...board.rows.map((marks, row) => this.#row(marks, row)));
    byId("rulers").replaceChildren(...(board.has_named_cells ? [] : this.#rulers()));
    const middle = this.buttons.get(`${this.height >> 1},${this.width >> 1}`);
    rove(this.buttons.values(), middle);
  }

  /** How far along a row or column begins. */
  offset(index) {
    return index + this.gap * Math.floor(index / 3);
  }

  /** A line through two cells, and a little beyond them. */
  line(first, last, attributes) {
    const [y1, x1, y2, x2] = [...first, ...last].map((index) => this.offset(index) + 0.5);
    const [dx, dy] = [0.34 * Math.sign(x2 - x1), 0.34 * Math.sign(y2 - y1)];
    const ends = { x1: x1 - dx, y1: y1 - dy, x2: x2 + dx, y2: y2 + dy };
    return make("line", { ...ends, pathLength: 1, ...attributes });
  }

  #row(marks, row) {
    const cells = [...marks].map((_, col) => {
      const button = make("button", { "data-cell": `${row},${col}` }, make("span"));
      this.buttons.set(button.dataset.cell, button);
      return this.#place(make("div", { role: "gridcell" }, button), [row, col]);
    });
    return make("div", { role: "row" }, ...cells);
  }

  #rulers() {
    const numbers = (count, along, beside) =>
      Array.from({ length: count }, (_, n) =>
        make("text", { [along]: this.offset(n) + 0.5, [beside]: "-0.85em" }, n),
      );
    return [...numbers(this.height, "y", "dx"), ...numbers(this.width, "x", "dy")];
  }

  #place(element, [row, col]) {
    element.style.setProperty("--left", this.offset(col));
    element.style.setProperty("--top", this.offset(row));
    return element;
  }
}
