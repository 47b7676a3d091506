// The words under the board: of the cell that is pointed at, or the coach's own, or the last move.

import { cellOf, previewOf } from "./board.js";
import { byId, fitText, setClasses, setText } from "./dom.js";
import { guard } from "./guard.js";

const SPACE_IN_COORDINATES = / (?=\d+\))/g; // as in "(8, 4)", which must stay on one line

export function drawCoach(view, aim) {
  const { coach, listing, friends_note, announcement } = view;
  const pointed = previewOf(view, aim.key)?.words;
  setText(byId("friends-note"), friends_note);
  const words = pointed || coach.words || (friends_note ? "" : announcement);
  setText(byId("words"), listing ? listing.note : words.replace(SPACE_IN_COORDINATES, "\u00a0"));
  setClasses(byId("words"), { guidance: listing || (coach.is_guidance && !pointed) });
  setText(byId("said"), listing ? "" : coach.spoken);
  byId("reviewing").hidden = coach.progress === null;
  byId("reviewing").value = coach.progress ?? 0;
  fitText(byId("coach"));
  drawConfirm(view.board, aim);
}

/** A large button for a finger's second tap, in place of the moves. */
function drawConfirm({ names }, aim) {
  const button = byId("confirm");
  if (button.hidden === aim.isHeld) guard(byId("foot"));
  button.hidden = !aim.isHeld;
  setClasses(byId("foot"), { aiming: aim.isHeld });
  if (!aim.isHeld) return;
  const [row, col] = cellOf(aim.key);
  setText(button, `Play ${names[row][col]}`);
}
