// How things stand: the status, the players and their score, and progress in practice.

import { byId, fitText, setAttributes, setClasses, setText } from "./dom.js";

export function drawStatus({ status, status_mark, announcement, game, practice, listing }) {
  setText(byId("news"), listing ? "" : announcement);
  setText(byId("status"), status);
  setAttributes(byId("turn"), { "data-side": status_mark });
  byId("turn").hidden = !status_mark;
  fitText(byId("banner"));

  byId("score").hidden = !game;
  game?.seats.forEach(drawSeat);
  setText(byId("draws"), game?.draws ?? "");
  setText(byId("game-note"), game?.note ?? "");
  setClasses(byId("summary"), { noted: game?.note });
  fitText(byId("game-note"));

  byId("practice").hidden = !practice;
  setText(byId("practice-score"), practice?.score ?? "");
  if (practice) {
    setText(byId("puzzle"), practice.title);
    Object.assign(byId("progress"), { max: practice.total || 1, value: practice.completed });
  }
}

function drawSeat({ mark, name, note, wins, is_to_move, is_away }) {
  const card = byId(`seat-${mark}`);
  setClasses(card, { "to-move": is_to_move, away: is_away });
  setAttributes(card, { title: name });
  setText(card.querySelector("bdi"), name);
  setText(card.querySelector("small"), note);
  setText(card.querySelector("b"), wins);
}
