// A review's graph of who was ahead: X above the middle, and O below. A tap on it goes to a move.

import { byId, make, setAttributes, setClasses, setText } from "./dom.js";
import { isSecondTap } from "./guard.js";

const SNAP_PIXELS = 14; // a tap so near to a marked move chooses that one
const plot = byId("plot");
let shown = null;

export function listenToGraph(press) {
  plot.addEventListener("click", (event) => {
    if (!shown || isSecondTap(event, plot)) return;
    const { left, width } = plot.getBoundingClientRect();
    const distances = shown.estimates.map((_, number) => {
      const bonus = shown.marked.includes(number) ? SNAP_PIXELS : 0;
      return Math.abs(left + (width * across(number)) / 100 - event.clientX) - bonus;
    });
    press("go-to", String(distances.indexOf(Math.min(...distances))));
  });
}

export function drawGraph({ game }) {
  shown = game?.graph;
  byId("graph").hidden = !shown;
  setClasses(byId("history"), { graphed: shown });
  if (!shown) return;
  const { title, label, estimates, proven, marked } = shown;
  const point = (number) => `${across(number)} ${100 - 100 * estimates[number]}`;
  const steps = (isProven) =>
    estimates.slice(1).map((_, number) => (proven[number] === isProven ? `M${point(number)}L${point(number + 1)}` : ""));
  const path = (name, parts) => make("path", { class: name, d: parts.join("") });
  const dots = marked.map((number) => `M${point(number)}h.01`);
  setText(byId("graph-title"), title);
  setAttributes(plot, { "aria-label": label });
  byId("curves").replaceChildren(
    path("lead", ["M0 50", ...estimates.map((_, number) => `L${point(number)}`), "V50z"]),
    path("estimated", steps(false)),
    path("proven", steps(true)),
    path("current", game.current_move < estimates.length ? [`M${across(game.current_move)} 0V100`] : []),
    path("dots", dots),
  );
}

/** How far across the graph the position after so many moves is, from 0 to 100. */
const across = (number) => (100 * number) / (shown.estimates.length - 1);
