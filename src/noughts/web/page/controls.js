// Buttons, lists and dialogs. The view's actions give their labels, and say which may be used.
//
// A button with data-action is there while the view has that action, and is dimmed while it is not
// enabled. With data-if it is there only while the action is also "main", "not-main" or "enabled".
// With data-sign it keeps its own sign, and the label is only spoken. With data-opens it opens a
// dialog, which then presses the action.

import { all, byId, setAttributes, setText } from "./dom.js";

const CUSTOM = "custom"; // the last entry of the list of boards, which opens a dialog
const LISTS = { opponent: "opponent", "board-choice": "board", thinking: "thinking" }; // id: action

/** Call `handle` with a form's fields when it is submitted. */
export function onSubmit(element, handle) {
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.target)));
  });
}

export function listenToControls(press) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button:not([aria-disabled=true])");
    const { action, opens, closes } = button?.dataset ?? {};
    if (opens) byId(opens).showModal();
    else if (action) press(action);
    if (closes !== undefined) button.closest("dialog").close();
  });
  for (const [id, action] of Object.entries(LISTS)) {
    byId(id).addEventListener("change", ({ target }) => {
      if (target.value !== CUSTOM) return press(action, target.value);
      target.value = target.dataset.chosen;
      return byId("custom").showModal();
    });
  }
  onSubmit(byId("custom"), ({ width, height, k }) => {
    byId("custom").close();
    press("custom-board", [width, height, k].map(Number).join(" "));
  });
  onSubmit(byId("pasting"), ({ text }) => press("paste", text));
  onSubmit(byId("resigning"), () => {
    byId("resigning").close();
    press("resign");
  });
}

export function drawControls({ actions }) {
  for (const button of all("[data-action]")) drawButton(button, actions[button.dataset.action]);
  for (const each of all("button[data-label]")) setText(each, actions[each.dataset.label]?.label ?? "");
  drawList(byId("opponent"), actions.opponent);
  drawList(byId("board-choice"), actions.board, [[CUSTOM, actions["custom-board"]?.label]]);
  drawList(byId("thinking"), actions.thinking);
  if (actions.resign) setText(byId("resigning-title"), actions.resign.prompt);
  else byId("resigning").close();
}

function drawButton(button, action) {
  button.hidden = !action;
  if (!action) return;
  const conditions = { main: action.is_main, "not-main": !action.is_main, enabled: action.is_enabled };
  button.hidden = conditions[button.dataset.if] === false;
  if (button.dataset.sign === undefined) setText(button, action.label);
  else setAttributes(button, { "aria-label": action.label });
  setAttributes(button, { "aria-disabled": !action.is_enabled, "aria-pressed": action.is_on });
}

/** The entries are replaced only when they differ, so that an open list stays open. */
function drawList(select, action, extraEntries = []) {
  select.parentElement.hidden = !action;
  if (!action) return;
  setText(select.previousElementSibling, action.label);
  const entries = [...action.options, ...extraEntries];
  if (String(entries) !== String([...select.options].map(({ value, text }) => [value, text]))) {
    select.replaceChildren(...entries.map(([value, label]) => new Option(label, value)));
  }
  select.dataset.chosen = action.chosen;
  if (select.value !== action.chosen) select.value = action.chosen;
}
