// The list of moves, with the review's marks. Arrow keys go along it.

import { all, byId, make, rove, setAttributes, setText } from "./dom.js";

const list = byId("moves");
let scrolledTo = null;

export function listenToMoves(press) {
  list.addEventListener("click", ({ target }) => {
    const number = all("#moves button").indexOf(target.closest("button"));
    if (number >= 0) press("go-to", String(number));
  });
  list.addEventListener("keydown", (event) => {
    const buttons = all("#moves button");
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const next = buttons[buttons.indexOf(event.target) + step];
    if (step) event.preventDefault();
    if (next) rove(buttons, next);
    next?.focus();
  });
}

export function drawMoves({ game, actions }) {
  if (!game) return;
  setText(byId("moves-title"), game.mistakes || "Moves");
  while (list.children.length > game.moves.length) list.lastChild.remove();
  while (list.children.length < game.moves.length) {
    const parts = [make("span", { class: "mark" }), make("span"), make("b")];
    list.append(make("li", {}, make("button", {}, ...parts)));
  }
  const buttons = all("#moves button");
  game.moves.forEach(({ text, mark, flag, label }, number) => {
    const [icon, words, tag] = buttons[number].children;
    setAttributes(icon, { "data-side": mark });
    setText(words, text);
    setText(tag, flag);
    setAttributes(buttons[number], {
      "aria-label": label,
      "aria-current": number === game.current_move,
      "aria-disabled": !actions["go-to"],
    });
  });
  const current = buttons[game.current_move];
  if (!list.contains(document.activeElement)) rove(buttons, current);
  if (current !== scrolledTo) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  scrolledTo = current;
}
