// The dialogs that an action may open first. One stays open until its action is done, so that a
// refusal is shown beside what was typed.

import { all, byId, onSubmit, setText } from "./dom.js";
import { guard } from "./guard.js";

let press = null;
let waiting = []; // the presses that the open dialog still has to make, each [action, value]

const openOne = () => document.querySelector("dialog[open]");

export function listenToDialogs(pressAction) {
  press = pressAction;
  for (const dialog of all("dialog")) {
    // The dialog itself is hit only on its backdrop, which its guard does not cover.
    let isOutside = false;
    dialog.addEventListener("pointerdown", ({ target }) => {
      isOutside = target === dialog && !dialog.classList.contains("guarded");
    });
    dialog.addEventListener("click", ({ target }) => {
      if ((isOutside && target === dialog) || target.closest("[data-closes]")) closeDialog(dialog);
    });
  }
  onSubmit(byId("pasting"), ({ text }) => submit([["paste", text]]));
  onSubmit(byId("naming"), ({ name }) => submit([[byId("naming").dataset.for, name]]));
  onSubmit(byId("question"), () => submit([[byId("question").dataset.for, ""]]));
}

/** Open a dialog. If it is for an action, it closes by itself should that action go. */
export function openDialog(dialog, actionName = "") {
  waiting = [];
  dialog.dataset.for = actionName;
  if (!dialog.open) dialog.showModal();
  showRefusal("");
  guard(dialog);
}

export function closeDialog(dialog) {
  if (!dialog.open) return;
  dialog.close();
  guard(byId("screen"));
}

/** Open the dialog that an action needs, and say whether it needs one. */
export function askAbout(name, { label, prompt, answers, text }) {
  if (answers.length) {
    setText(byId("question-title"), prompt);
    setText(byId("no"), answers[0]);
    setText(byId("yes"), answers[1]);
    openDialog(byId("question"), name);
  } else if (text) {
    setText(byId("reading-title"), label);
    setText(byId("reading-text"), text);
    openDialog(byId("reading"));
  } else if (name === "rename") {
    setText(byId("naming-title"), prompt);
    openDialog(byId("naming"), name);
  } else if (name === "paste") {
    openDialog(byId("pasting"), name);
  }
  return Boolean(openOne());
}

/** Make some presses for the open dialog, each once the one before is done, and then close it. */
export function submit(presses) {
  waiting = presses;
  if (!waiting.length) {
    openOne().querySelector("form").reset();
    closeDialog(openOne());
  } else {
    guard(openOne().querySelector(".answers"));
    press(...waiting[0]);
  }
}

export function updateDialogs({ view, done }) {
  const dialog = openOne();
  if (!dialog) return;
  if (done && done === waiting[0]?.[0]) submit(waiting.slice(1));
  else if (dialog.dataset.for && !view.actions[dialog.dataset.for]) closeDialog(dialog);
}

/** Show why something was refused in the open dialog, and say whether there is one for it. */
export function showRefusal(words) {
  const place = openOne()?.querySelector(".refusal");
  if (place) setText(place, words);
  return Boolean(place);
}
