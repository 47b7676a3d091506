// Paints a view on the board. Cells are changed in place, so that none loses the focus.

import { byId, setAttributes, setClasses, setText } from "./dom.js";
import { Grid, shapeOf } from "./grid.js";

let grid = null;
let drawnLines = "";

// The style sheet sizes the board from these two, as Safari 15 has no container units.
new ResizeObserver(([{ target, contentRect }]) => {
  target.style.setProperty("--frame-width", `${contentRect.width}px`);
  target.style.setProperty("--frame-height", `${contentRect.height}px`);
}).observe(byId("frame"));

export const cellOf = (key) => key.split(",").map(Number);
const keysOf = (cells) => new Set(cells.map(String));

/** What the view shows while the cell with this key is pointed at, if anything. */
export const previewOf = ({ coach }, key) => coach.previews.find(({ cell }) => String(cell) === key);

/** A sketch arrives as a list. This gives its parts their names. */
function namedSketch([lit, strokes, ghosts, length]) {
  return { lit, strokes, ghosts, length };
}

/** `aim` has the `key` of the cell that is pointed at, whether a finger `isHeld` there, and the
 * key of a move that is `sent` but not yet answered. */
export function drawBoard(view, aim) {
  const { board, coach } = view;
  if (grid?.shape !== shapeOf(board)) grid = new Grid(board);
  const preview = previewOf(view, aim.key);
  const sketch = namedSketch(preview?.sketch ?? coach.sketch);
  const nextBoards = (preview ?? coach).next_boards;
  setClasses(byId("board"), {
    dense: grid.isDense,
    lined: grid.isDense && !board.small_boards.length,
    ruled: !board.has_named_cells,
    won: board.winning.length,
  });
  byId("board").dataset.turn = board.turn;
  drawTrays(board, nextBoards);
  drawCells(view, aim, { preview, sketch, nextBoards });
  drawLines(board, sketch);
  const [row, col] = aim.key ? cellOf(aim.key) : [];
  [...byId("rulers").children].forEach((number, n) =>
    setClasses(number, { aimed: n === row || n === grid.height + col }),
  );
}

function drawTrays({ small_boards, turn }, nextBoards) {
  small_boards.forEach(({ winner, is_due, label }, n) => {
    const tray = grid.trays[n];
    setAttributes(tray, { "data-side": winner ?? turn, "data-label": label });
    setClasses(tray, { due: is_due, taken: winner, drawn: label, next: nextBoards.includes(n) });
  });
}

function drawCells({ board, coach }, aim, { preview, sketch, nextBoards }) {
  const [legal, winning, lit] = [board.legal, board.winning, sketch.lit].map(keysOf);
  const badges = new Map(coach.badges.map((badge) => [String(badge.cell), badge]));
  const ghosts = new Map(sketch.ghosts.map(([number, side, cell]) => [String(cell), { side, number }]));
  const [aimedRow, aimedCol] = aim.isHeld ? cellOf(aim.key) : [];

  for (const [key, button] of grid.buttons) {
    const [row, col] = cellOf(key);
    const mark = board.rows[row][col];
    const isAimed = key === aim.key;
    const isChosen = isAimed || key === aim.sent;
    const ghost = ghosts.get(key) ?? (isChosen && legal.has(key) ? { side: board.turn } : null);
    // A badge gives way to the sketch, unless it marks the move that the sketch refutes.
    const isRefuted = badges.get(key)?.kind === "refuted";
    const isCovered = isRefuted ? preview?.sketch : ghost || lit.has(key);
    const badge = isCovered ? null : badges.get(key);
    const tray = grid.trayOf.get(key);
    const small = board.small_boards[tray];
    setAttributes(button, {
      "data-mark": mark === "-" ? null : mark,
      "data-side": ghost?.side,
      "data-number": sketch.length > 1 ? ghost?.number : null,
      "data-badge": badge?.kind,
      "aria-disabled": !legal.has(key),
      "aria-label": [board.labels[row][col], isAimed && preview?.words].filter(Boolean).join(", "),
    });
    setClasses(button, {
      last: key === String(board.last),
      winning: winning.has(key) && !small,
      lit: lit.has(key),
      hint: key === String(coach.hint),
      aimed: aim.isHeld && isAimed,
      "in-line": grid.isDense && !small && (row === aimedRow || col === aimedCol),
      closed: small?.is_closed,
      resting: small && !small.is_due,
      next: nextBoards.includes(tray),
    });
    setText(button.firstChild, (grid.isDense ? badge?.sign : badge?.text) ?? "");
  }
}

/** Lines that are already there are left, so that a win is struck through only once. */
function drawLines({ strikes, winner }, { strokes }) {
  const wanted = JSON.stringify([grid.shape, strikes, strokes]);
  if (wanted === drawnLines) return;
  drawnLines = wanted;
  byId("strokes").replaceChildren(
    ...strokes.map(([mark, ...ends]) => grid.line(...ends, { "data-side": mark })),
    ...strikes.map((ends) => grid.line(...ends, { "data-side": winner, class: "strike" })),
  );
}
