// How things stand: the status, the players and their score, and progress in practice.

import { byId, setAttributes, setClasses, setText } from "./dom.js";

export function drawStatus({ status, status_mark, announcement, game, practice }) {
  setText(byId("news"), announcement);
  setText(byId("status"), status);
  document.title = `${status} · Noughts`;
  setAttributes(byId("turn"), { "data-side": status_mark });
  byId("turn").hidden = !status_mark;

  byId("score").hidden = byId("side").hidden = !game;
  if (game) {
    game.seats.forEach(drawSeat);
    setText(byId("draws"), game.draws);
  }
  byId("practice").hidden = !practice;
  if (practice) {
    setText(byId("puzzle"), practice.title);
    Object.assign(byId("progress"), { max: practice.total, value: practice.completed });
  }
}

function drawSeat({ mark, name, note, wins, is_to_move, is_away }) {
  const card = byId(`seat-${mark}`);
  setClasses(card, { "to-move": is_to_move, away: is_away });
  setText(card.querySelector("bdi"), name);
  setText(card.querySelector("small"), note);
  setText(card.querySelector("b"), wins);
}
