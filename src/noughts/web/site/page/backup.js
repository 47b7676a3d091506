// The site's own part of the menu: exporting and importing, and a word on playing a friend.

import { labelButton } from "./controls.js";
import { closeDialog } from "./dialogs.js";
import { byId, download, make } from "./dom.js";

const MAX_FILE_BYTES = 50e6; // of a longer file only the start is read, which is then refused
const NO_FRIEND = "Playing a friend on another device needs a server, which a grown-up can run.";

export function listenToBackup(send) {
  const file = make("input", { type: "file", accept: ".json,application/json", hidden: "" });
  file.addEventListener("change", async () => {
    const [chosen] = file.files;
    const text = await chosen.slice(0, chosen.size > MAX_FILE_BYTES ? 100 : chosen.size).text();
    file.value = ""; // so that the same file can be chosen again
    send({ type: "import", text });
  });
  const exporter = menuButton("save", "Export my games", () => send({ type: "export" }));
  const importer = menuButton("import", "Import games", () => file.click());
  const group = make("div", { class: "group" }, exporter, importer, file);
  byId("menu-groups").after(group, make("p", { class: "aside" }, NO_FRIEND));
  byId("opponent").after(make("p", { class: "aside" }, NO_FRIEND));
}

export function drawBackup({ backup }) {
  if (backup) download("noughts-games.json", backup);
}

function menuButton(icon, label, act) {
  const button = make("button");
  labelButton(button, icon, label);
  button.addEventListener("click", () => {
    closeDialog(byId("menu"));
    act();
  });
  return button;
}
