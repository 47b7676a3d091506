// Paints a view on the board. Cells are changed in place, so that none loses the focus.

import { byId, setAttributes, setClasses, setText } from "./dom.js";
import { Grid, shapeOf } from "./grid.js";
import { badgeWords, capital, cellName, isClassic, sendingWords, smallBoardWords } from "./words.js";

let grid = null;
let drawnLines = "";

export const cellOf = (key) => key.split(",").map(Number);
const keys = (cells) => new Set(cells.map(String));
const byCell = (entries) => new Map(entries.map(([cell, ...rest]) => [String(cell), rest]));

/** What there is to say of playing in a cell, and the sketch that goes with it. */
export function prospect({ board, coach }, key) {
  const [, reason, sketch] = coach.reasons.find(([cell]) => String(cell) === key) ?? [];
  const sends = board.sends[board.legal.findIndex((cell) => String(cell) === key)];
  return { words: reason ?? (sends ? sendingWords(sends) : ""), sketch, sends: sends ?? [] };
}

/** `aim` has the `key` of the cell that is pointed at, and whether a finger `isHeld` there. */
export function drawBoard(view, aim) {
  const { board } = view;
  if (grid?.shape !== shapeOf(board)) grid = new Grid(board);
  const { sketch = view.coach.sketch, sends } = prospect(view, aim.key);
  setClasses(byId("board"), {
    dense: grid.isDense,
    lined: grid.isDense && !board.smalls.length,
    ruled: !isClassic(board),
    won: board.winning.length,
  });
  byId("board").dataset.turn = board.turn;
  drawTrays(board, sends);
  drawCells(view, aim, sketch, sends);
  drawLines(board, sketch);
  const [row, col] = aim.key ? cellOf(aim.key) : [];
  [...byId("rulers").children].forEach((number, n) =>
    setClasses(number, { aimed: n === row || n === grid.height + col }),
  );
}

function drawTrays({ smalls, turn }, sends) {
  smalls.forEach(({ winner, is_closed, is_due }, n) => {
    const tray = grid.trays[n];
    tray.dataset.side = winner ?? turn;
    setClasses(tray, { due: is_due, taken: winner, drawn: is_closed && !winner, next: sends.includes(n) });
  });
}

function drawCells(view, aim, sketch, sends) {
  const { board, coach } = view;
  const [legal, winning, lit] = [board.legal, board.winning, sketch.cells].map(keys);
  const badges = byCell(coach.badges);
  const ghosts = byCell(sketch.ghosts.map(([number, mark, cell]) => [cell, mark, number]));
  const [aimedRow, aimedCol] = aim.isHeld ? cellOf(aim.key) : [];
  const isCoachs = sketch === coach.sketch;

  for (const [key, button] of grid.buttons) {
    const [row, col] = cellOf(key);
    const mark = ["X", "O"].find((each) => each === board.rows[row][col]);
    const [ghost, number] = ghosts.get(key) ?? (key === aim.key && legal.has(key) ? [board.turn] : []);
    const badge = badges.get(key);
    const shownBadge = ghost || lit.has(key) ? null : badge;
    const isRefuted = isCoachs && key === String(coach.refuted);
    const tray = 3 * Math.floor(row / 3) + Math.floor(col / 3);
    const small = board.smalls[tray];
    const label = [
      capital(cellName(board, [row, col])),
      mark ?? "empty",
      small && smallBoardWords(small, tray),
      key === String(coach.hint) && "the hint",
      isRefuted && "not here",
      badge && badgeWords(...badge)[0].replace("\n", " "),
      key === aim.key && prospect(view, key).words,
    ];
    setAttributes(button, {
      "data-mark": mark,
      "data-side": ghost,
      "data-number": sketch.length > 1 ? number : null,
      "data-badge": shownBadge?.[0],
      "aria-disabled": !legal.has(key),
      "aria-label": label.filter(Boolean).join(", "),
    });
    setClasses(button, {
      last: key === String(board.last),
      winning: winning.has(key) && !small,
      lit: lit.has(key),
      hint: key === String(coach.hint),
      refuted: isRefuted,
      aimed: aim.isHeld && key === aim.key,
      "in-line": grid.isDense && !small && (row === aimedRow || col === aimedCol),
      closed: small?.is_closed,
      resting: small && !small.is_due,
      next: sends.includes(tray),
    });
    const [words, sign] = shownBadge ? badgeWords(...badge) : [isRefuted ? "Not here" : "", ""];
    setText(button.firstChild, grid.isDense ? sign : words);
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
