// The list of moves, with the review's marks. Arrow keys go along it.

import { all, byId, make, rove, setAttributes, setClasses, setText } from "./dom.js";
import { isSecondTap } from "./guard.js";

const list = byId("moves");
let scrolledTo = null;
let tapped = null; // the list does not scroll to this move, as it would slide under the finger

export function listenToMoves(press) {
  new ResizeObserver(() => scrolledTo && scrollToMiddle(scrolledTo)).observe(byId("history"));
  list.addEventListener("click", (event) => {
    const button = event.target.closest("[aria-disabled=false]");
    if (!button || isSecondTap(event, button)) return;
    tapped = button;
    press("go-to", String(all("#moves button").indexOf(button)));
  });
  list.addEventListener("keydown", (event) => {
    const buttons = all("#moves button");
    const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
    const next = buttons[buttons.indexOf(event.target) + step];
    if (step) event.preventDefault();
    if (next) rove(buttons, next);
    next?.focus();
  });
}

export function drawMoves({ game, actions }) {
  byId("history").hidden = !game;
  if (!game) return;
  setClasses(byId("history"), { reviewed: game.mistakes });
  list.hidden = game.moves.length === 1;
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
  if (current !== scrolledTo && current !== tapped) scrollToMiddle(current);
  if (current !== scrolledTo) tapped = null;
  scrolledTo = current;
}

/** The list is a row on a small screen, and a column on a large one. */
function scrollToMiddle({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  list.scrollTo(offsetLeft - (list.clientWidth - offsetWidth) / 2, offsetTop - (list.clientHeight - offsetHeight) / 2);
}
