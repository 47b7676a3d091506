// The words under the board: of the cell that is pointed at, or else the coach's own.

import { cellOf, previewOf } from "./board.js";
import { byId, setAttributes, setClasses, setText } from "./dom.js";

export function drawCoach(view, aim) {
  const { coach } = view;
  setText(byId("words"), previewOf(view, aim.key)?.words || coach.words);
  byId("stepper").hidden = !coach.step;
  setText(byId("step"), coach.step);
  setText(byId("said"), coach.spoken);
  drawConfirm(view, aim);
}

/** A finger's second tap. It keeps its place between moves, so a double tap hits nothing else. */
function drawConfirm({ board, is_watching, next_step }, aim) {
  const button = byId("confirm");
  const [row, col] = aim.isHeld ? cellOf(aim.key) : [];
  button.hidden = !(aim.isHeld || (aim.hasSmallCells && !is_watching && !next_step));
  setClasses(button, { primary: aim.isHeld });
  setAttributes(button, { "aria-disabled": !aim.isHeld });
  setText(button, aim.isHeld ? `Play ${board.names[row][col]}` : "Tap to aim, and again to play");
}
