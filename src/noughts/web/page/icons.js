// A small picture for each action, for those who do not read much yet. Each is 24 units square.

import { make } from "./dom.js";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const LEFT = "M19 12H5M11 6l-6 6 6 6";
const RIGHT = "M5 12h14M13 6l6 6-6 6";
const UNDO = "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3";
const AGAIN = "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5";
const PLAY = "M8 5l11 7-11 7z";
const TICK = "M5 13l4.5 4.5L19 7";
const CAP = "M2 9.5L12 5l10 4.5L12 14zM6 12v4.5c3 3 9 3 12 0V12M22 9.5V15";
const LINK = "M9 15l6-6M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.6 4.6 0 0 1 5 12.5L6.5 11";
const TARGET = circle(12, 12, 9) + circle(12, 12, 4.5) + "M12 12h.01";

const PATHS = {
  menu: "M4 6h16M4 12h16M4 18h16",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  done: TICK,
  "my-games": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  learn: CAP,
  invite: circle(9, 8, 3.5) + "M2.5 20a6.5 6 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 15a6 6 0 0 1 3 5",
  home: circle(12, 8, 4) + "M4.5 20.5a7.5 6 0 0 1 15 0",
  setup: "M3 7h10M19 7h2M3 17h2M11 17h10" + circle(16, 7, 3) + circle(8, 17, 3),
  "back-to-game": LEFT,
  leave: LEFT,
  "suggested-step": CAP,
  "share-link": LINK,
  undo: UNDO,
  "try-again": AGAIN,
  "take-back": UNDO,
  decline: "M6 6l12 12M18 6L6 18",
  "newer-games": LEFT,
  hint: "M9.5 21h5M9 17c0-3-3.5-3.5-3.5-8a6.5 6.5 0 0 1 13 0c0 4.5-3.5 5-3.5 8z",
  "line-on": "M6 6l9 6-9 6zM19 6v12",
  review: circle(10.5, 10.5, 6.5) + "M15.5 15.5L21 21",
  new: "M12 5v14M5 12h14",
  rematch: AGAIN,
  "next-mistake": RIGHT,
  "previous-mistake": LEFT,
  "play-on": PLAY,
  "play-anyway": PLAY,
  "next-puzzle": RIGHT,
  accept: TICK,
  join: PLAY,
  rules: circle(12, 12, 9.5) + "M9.3 9.5a2.7 2.7 0 1 1 4.2 2.3c-1 .6-1.5 1-1.5 2M12 17h.01",
  "older-games": RIGHT,
  "swap-sides": "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  outcomes: "M2 12c5-9 15-9 20 0c-5 9-15 9-20 0z" + circle(12, 12, 2.5),
  warn: "M12 3.5L22 20H2zM12 10v4M12 17h.01",
  practice: TARGET,
  "practise-mine": TARGET,
  "copy-link": LINK,
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8z",
  import: "M12 15V4M7 8l5-5 5 5M5 20h14",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  rename: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  resign: "M5 21V4h14l-3 4.5 3 4.5H5",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

export function icon(name) {
  const path = make("path", { d: PATHS[name] ?? RIGHT });
  return make("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
