// The page's address, and the browser's Back button.

import { byId } from "./dom.js";

export const HOME = byId("home").href;
let press = null;
let canLeave = false; // a list, a lesson or a study is open
let hasStepBack = false; // an entry has been added to the history, so that Back only leaves that
let isStartingAfresh = false;

export function listenToAddress(pressAction, isConnected) {
  press = pressAction;
  addEventListener("hashchange", () => isConnected() && followFragment());
  addEventListener("popstate", () => {
    hasStepBack = false;
    if (canLeave && !location.hash) press("leave");
  });
}

/** Go where a message says, or else do what the address asks for. */
export function followAddress(message) {
  const destination = message.go ?? wayBack(message);
  canLeave = "leave" in message.view.actions;
  if (message.forget) startAfresh();
  else if (destination) location.assign(destination);
  else followFragment();
  if (canLeave && message.done && !destination && !hasStepBack) {
    history.pushState(history.state, "");
    hasStepBack = true;
  }
}

/** Load the first page anew. The server and another tab may both ask for it, but once is enough. */
export function startAfresh() {
  if (!isStartingAfresh) location.replace(HOME);
  isStartingAfresh = true;
}

/** Do what the address asks for after its "#", once. */
function followFragment() {
  const fragment = location.hash.slice(1);
  const [, list, cameFrom] = fragment.match(/^(my-games|learn)(?:=([\w-]+))?$/) ?? [];
  if (list) press(list);
  else if (fragment.startsWith("position=")) press("position", fragment);
  else return;
  history.replaceState(cameFrom, "", location.pathname + location.search);
}

/** If a list was opened from a game with a friend, that is the game that leaving it goes back to. */
function wayBack({ done, view }) {
  const link = history.state;
  if (!link || !done || view.mode !== "own") return null;
  history.replaceState(null, "");
  return done === "leave" ? `${HOME}game/${link}` : null;
}
