// The dialog that chooses the opponent and the board. Nothing changes until its button is pressed.

import { openDialog, submit } from "./dialogs.js";
import { byId, make, onSubmit, setText } from "./dom.js";

const CUSTOM = "custom"; // the last of the boards, which asks for three numbers
// Each list's action, and its element. The board goes before the opponent as it may be refused.
const LISTS = { thinking: "thinking", board: "board-choice", opponent: "opponent" };
let offered = {}; // the actions, as they were when the dialog opened

export function listenToSetup() {
  byId("setup").addEventListener("change", drawCustom);
  onSubmit(byId("setup"), (fields) => {
    const size = [fields.width, fields.height, fields.k].map(Number).join(" ");
    const changed = Object.keys(LISTS).filter((name) => fields[name] && fields[name] !== offered[name].chosen);
    submit(changed.map((name) => (fields[name] === CUSTOM ? ["custom-board", size] : [name, fields[name]])));
  });
}

export function openSetup(actions) {
  offered = actions;
  for (const [name, id] of Object.entries(LISTS)) drawList(byId(id), name, actions[name]);
  const custom = actions["custom-board"];
  if (custom) byId("board-choice").lastChild.append(choice("board", [CUSTOM, custom.label]));
  drawCustom();
  openDialog(byId("setup"), "setup");
  byId("setup").querySelector(":checked")?.focus();
}

function drawList(fieldset, name, action) {
  fieldset.hidden = !action;
  setText(fieldset.firstChild, action?.label ?? "");
  fieldset.lastChild.replaceChildren(...(action?.options ?? []).map((each) => choice(name, each, action.chosen)));
}

function choice(name, [value, label], chosen) {
  const radio = make("input", { type: "radio", name, value, checked: value === chosen ? "" : null });
  return make("label", {}, radio, make("span", {}, label));
}

function drawCustom() {
  const isCustom = Boolean(byId("setup").querySelector(`[value=${CUSTOM}]:checked`));
  byId("custom").hidden = byId("custom").disabled = !isCustom;
}
