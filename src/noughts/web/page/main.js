// The page paints the views that it is sent, and passes on what the visitor wants.
// It knows no rule and words nothing about the game: the presenter decides all of that.

import { HOME, followAddress, listenToAddress, startAfresh } from "./address.js";
import { Aim } from "./aim.js";
import { drawAttention, listenForAttention } from "./attention.js";
import { drawBoard } from "./board.js";
import { drawCoach } from "./coach.js";
import { Connection } from "./connection.js";
import { drawControls, listenToControls } from "./controls.js";
import { askAbout, listenToDialogs, showRefusal, updateDialogs } from "./dialogs.js";
import { all, byId, download, fitText, setClasses, setText } from "./dom.js";
import { drawGraph, listenToGraph } from "./graph.js";
import { guard } from "./guard.js";
import { drawListing, listenToListing } from "./listing.js";
import { drawMoves, listenToMoves } from "./moves.js";
import { listenToSetup, openSetup } from "./setup.js";
import { drawInvitation, listenToSharing, shareInvitation, sharePosition } from "./sharing.js";
import { drawStatus } from "./status.js";
import { onForgotten } from "./storage.js";

const NOTICE_MS = 10000;
// Where the focus goes if what had it has gone: to the first of these that is in sight.
const FOCUS_ORDER = ["#screen .primary", "#listing button", "[data-cell][tabindex='0']", "#corner"];

let shown = null; // the last message
let trouble = ""; // what is wrong with the connection
let noticeTimer = null;

const aim = new Aim({ onAim: drawAim, onPlay: (row, col) => send({ type: "play", row, col }) });
const connection = new Connection({ onMessage, onLost });
listenToAddress(press, () => shown && !trouble);
listenToControls(choose);
listenToDialogs(press);
listenToListing(press);
listenToMoves(press);
listenToGraph(press);
listenToSetup();
listenToSharing();
listenForAttention();
onForgotten(startAfresh);
addEventListener("resize", () => all("#banner, #game-note, #coach").forEach(fitText));

/** A button was pressed. Some actions open a dialog first. */
function choose(name, value) {
  const { actions } = shown.view;
  if (name === "setup") openSetup(actions);
  else if (name === "share-link") shareInvitation();
  else if (!askAbout(name, actions[name])) press(name, value);
}

function press(action, value = "") {
  send({ type: "press", action, value });
}

function send(request) {
  if (trouble) showRefusal(trouble);
  else notify(connection.send(request) ? "" : "That is too long to send.");
}

function onMessage(message) {
  const hasMovedOn = shown && message.revision !== shown.revision;
  if (hasMovedOn || message.view.coach.words !== shown?.view.coach.words) aim.clear();
  if (hasMovedOn) setText(byId("notice"), "");
  showTrouble("");
  updateDialogs(message);
  draw(message);
  if (message.notice) notify(message.notice, message.is_good_news);
  if (message.file) download("noughts-game.json", message.file);
  if (message.copy) sharePosition(`${HOME}#${message.copy}`);
  followAddress(message);
}

/** The last view stays up, with no cell to play. */
function onLost(words, isRefused) {
  showTrouble(words);
  aim.clear();
  if (shown) draw({ ...shown, view: { ...shown.view, board: { ...shown.view.board, legal: [] } } });
  else byId("home").hidden = !isRefused || location.href === HOME;
}

function draw(message) {
  const focused = document.activeElement;
  const elapsedMs = shown ? 0 : performance.now(); // a tap on the page before may have led here
  const { view } = (shown = message);
  const screen = view.listing ? "list" : "game";
  if (screen !== document.body.dataset.screen) guard(byId("screen"), elapsedMs);
  document.body.dataset.screen = screen;
  byId("home").hidden = true;
  drawControls(view);
  drawStatus(view);
  drawListing(view);
  drawInvitation(message);
  drawMoves(view);
  drawGraph(view);
  drawAttention(view);
  aim.update(view.board);
  drawAim();
  if (!isInSight(focused)) FOCUS_ORDER.flatMap(all).find(isInSight)?.focus({ preventScroll: true });
}

function drawAim() {
  drawBoard(shown.view, aim);
  drawCoach(shown.view, aim);
}

function isInSight(element) {
  return element.getClientRects().length > 0;
}

function showTrouble(words) {
  trouble = words;
  setText(byId("connection"), words);
  setClasses(document.body, { offline: words });
  if (words) fitText(byId("coach"));
}

/** Say why something was refused, or that it is done: in the open dialog, or in the coach's place. */
function notify(words, isGoodNews = false) {
  setClasses(byId("notice"), { good: isGoodNews });
  const show = (text) => {
    setText(byId("notice"), text);
    fitText(byId("coach"));
  };
  show(showRefusal(words) ? "" : words);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => show(""), NOTICE_MS);
}
