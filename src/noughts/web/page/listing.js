// The screen that is a list: "My games", or the steps of "Learn".

import { byId, make } from "./dom.js";
import { guard } from "./guard.js";
import { icon } from "./icons.js";

const ENTRY_ATTRIBUTE = { games: "data-game", steps: "data-step" };
let shown = null;

export function listenToListing(press) {
  byId("listing").addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    guard(byId("listing"));
    press(shown.action, button.value);
  });
}

export function drawListing({ listing }) {
  if (JSON.stringify(listing) === JSON.stringify(shown)) return;
  shown = listing;
  const parts = [];
  for (const entry of listing?.entries ?? []) {
    if (entry.heading) parts.push(make("h2", {}, entry.heading));
    if (entry.heading || !parts.length) parts.push(make("ul"));
    parts[parts.length - 1].append(make("li", {}, entryButton(entry, listing.kind)));
  }
  byId("listing").replaceChildren(...parts);
  byId("listing").scrollTop = 0;
  guard(byId("listing"));
}

function entryButton({ value, picture, variant, title, detail, state, tone, time }, kind) {
  const tick = tone === "good" ? [icon("done")] : [];
  return make(
    "button",
    { value, [ENTRY_ATTRIBUTE[kind]]: value, "data-tone": tone },
    smallBoard(picture, variant),
    make("bdi", {}, title),
    make("span", { class: "state" }, ...tick, state),
    make("span", { class: "detail" }, detail),
    ...(time === null ? [] : [dateOf(time)]),
  );
}

/** A date as the reader writes it: with the time if it is this year's, and else with the year. */
function dateOf(seconds) {
  const date = new Date(seconds * 1000);
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  const rest = isThisYear ? { hour: "numeric", minute: "2-digit" } : { year: "numeric" };
  const words = date.toLocaleString(undefined, { day: "numeric", month: "short", ...rest });
  return make("time", { datetime: date.toISOString() }, words);
}

/** A picture of a board, with one path for its lines and one for each side. A cell is 10 units. */
function smallBoard(rows, variant) {
  const [width, height] = [rows[0].length * 10, rows.length * 10];
  const spacing = variant === "standard" ? 10 : 30; // ultimate shows only its small boards' edges
  const paths = { lines: "", X: "", O: "" };
  for (let x = spacing; x < width; x += spacing) paths.lines += `M${x} 0v${height}`;
  for (let y = spacing; y < height; y += spacing) paths.lines += `M0 ${y}h${width}`;
  rows.forEach((marks, row) =>
    [...marks].forEach((mark, col) => {
      const centre = `M${col * 10 + 5} ${row * 10 + 5}`;
      if (mark === "X") paths.X += `${centre}m-2.2-2.2l4.4 4.4m0-4.4l-4.4 4.4`;
      if (mark === "O") paths.O += `${centre}m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0`;
    }),
  );
  const weight = rows.length > 6 ? 3.4 : 1.4;
  return make(
    "svg",
    { class: "picture", viewBox: `0 0 ${width} ${height}`, "stroke-width": weight, "aria-hidden": true },
    make("path", { d: paths.lines, class: "lines" }),
    make("path", { d: paths.X, "data-side": "X" }),
    make("path", { d: paths.O, "data-side": "O" }),
  );
}
