// The page draws the views that the server sends, and passes on what the visitor wants.
// It knows no rule, and never decides what happens next.

import { Aim } from "./aim.js";
import { drawBoard } from "./board.js";
import { drawCoach } from "./coach.js";
import { Connection } from "./connection.js";
import { drawControls, listenToControls } from "./controls.js";
import { byId, make, setText } from "./dom.js";
import { drawFriends, listenToFriends } from "./friends.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { drawStanding } from "./standing.js";

const NOTICE_MS = 8000;
let view = null;
let noticeTimer = null;

const aim = new Aim({ onAim: drawAim, onPlay: (row, col) => send({ type: "play", row, col }) });
const connection = new Connection({ onView, onLost });
listenToControls(send);
listenToFriends(send);
listenToMoves(send);

function send(intent) {
  notify(connection.send(intent) ? "" : "That is too long to be a position or a game.");
}

function onView(next) {
  if (next.revision !== view?.revision || next.coach.words !== view.coach.words) aim.clear();
  showConnection("");
  draw(next);
  if (next.notice) notify(next.notice);
  if (next.pasted) finishPasting();
  if (next.file) download(next.file);
  if (next.go) location.assign(next.go);
}

/** The last view stays up, with no cell to play. */
function onLost(reason) {
  showConnection(reason || "You are offline. Reconnecting…");
  aim.clear();
  if (view) draw({ ...view, board: { ...view.board, legal: [] } });
  else byId("home").hidden = !reason;
}

/** If what had the focus has gone, the focus goes to the next step, or else to the board. */
function draw(next) {
  const focused = document.activeElement;
  view = next;
  document.querySelector("main").hidden = false;
  byId("home").hidden = view.mode !== "friends";
  for (const part of [drawStanding, drawControls, drawFriends, drawMoves, drawAim]) part(view);
  if (!focused.getClientRects().length) {
    const heir = document.querySelector("[data-offer=next]:not([hidden])");
    (heir ?? document.querySelector("[data-cell][tabindex='0']")).focus({ preventScroll: true });
  }
}

function drawAim() {
  drawBoard(view, aim);
  drawCoach(view, aim);
}

function showConnection(trouble) {
  setText(byId("connection"), trouble);
  document.body.classList.toggle("offline", Boolean(trouble));
}

/** A paste that is refused stays in its dialog, with the reason beneath it. */
function notify(words) {
  setText(byId(byId("pasting").open ? "refusal" : "notice"), words);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => setText(byId("notice"), ""), NOTICE_MS);
}

function finishPasting() {
  byId("pasting").close();
  byId("pasting").querySelector("form").reset();
  scrollTo(0, 0);
}

function download(text) {
  const href = `data:application/json,${encodeURIComponent(text)}`;
  make("a", { href, download: "noughts-game.json" }).click();
}
