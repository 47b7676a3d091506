// The page paints the views that the server sends, and passes on what the visitor wants.
// It knows no rule and words nothing about the game: the presenter decides all of that.

import { Aim } from "./aim.js";
import { drawBoard } from "./board.js";
import { drawCoach } from "./coach.js";
import { Connection } from "./connection.js";
import { drawControls, listenToControls } from "./controls.js";
import { byId, make, setText } from "./dom.js";
import { drawFriends, listenToFriends } from "./friends.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { drawStatus } from "./status.js";

const NOTICE_MS = 8000;
let shown = null; // the last message from the server
let noticeTimer = null;

const aim = new Aim({ onAim: drawAim, onPlay: (row, col) => send({ type: "play", row, col }) });
const connection = new Connection({ onMessage, onLost });
listenToControls(press);
listenToFriends(press);
listenToMoves(press);

function press(action, value = "") {
  send({ type: "press", action, value });
}

function send(request) {
  notify(connection.send(request) ? "" : "That is too long to send.");
}

function onMessage(message) {
  const hasMovedOn = message.revision !== shown?.revision;
  if (hasMovedOn || message.view.coach.words !== shown.view.coach.words) aim.clear();
  showConnection("");
  draw(message);
  if (message.notice) notify(message.notice);
  if (message.done === "paste") finishPasting();
  if (message.file) download(message.file);
  if (message.go) location.assign(message.go);
}

/** The last view stays up, with no cell to play. */
function onLost(reason) {
  showConnection(reason || "You are offline. Reconnecting…");
  aim.clear();
  if (shown) {
    shown.view.board.legal = [];
    draw(shown);
  } else {
    byId("home").hidden = !reason;
  }
}

/** If what had the focus has gone, the focus goes to the next puzzle, or else to the board. */
function draw(message) {
  const focused = document.activeElement;
  const { view, invitation } = (shown = message);
  document.querySelector("main").hidden = false;
  byId("home").hidden = view.mode !== "friends";
  drawStatus(view);
  drawControls(view);
  drawFriends(view, invitation);
  drawMoves(view);
  drawAim();
  if (!focused.getClientRects().length) {
    const nextPuzzle = document.querySelector("[data-action=next-puzzle]:not([hidden])");
    (nextPuzzle ?? document.querySelector("[data-cell][tabindex='0']")).focus({ preventScroll: true });
  }
}

function drawAim() {
  drawBoard(shown.view, aim);
  drawCoach(shown.view, aim);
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
