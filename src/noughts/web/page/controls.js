// The buttons and the menu. The view's layout says which action is in each place, and its actions
// give their labels and say which may be used.

import { closeDialog, openDialog } from "./dialogs.js";
import { all, byId, make, setAttributes, setClasses, setText } from "./dom.js";
import { guard, isSecondTap } from "./guard.js";
import { icon } from "./icons.js";

const REPEATABLE = ["undo", "line-on"]; // these may be tapped as fast as you like
const LIST_OF = { "my-games": "games", learn: "steps" };
let drawnMenu = "";

/** `choose(name, value)` is called with the action that the visitor wants. */
export function listenToControls(choose) {
  const name = byId("guest-name");
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action][aria-disabled=false]");
    if (!button || isSecondTap(event, button)) return;
    const { action } = button.dataset;
    if (!REPEATABLE.includes(action)) guard(button);
    closeDialog(byId("menu"));
    choose(action, action === "join" ? name.value : "");
  });
  name.addEventListener("keydown", ({ key }) => key === "Enter" && choose("join", name.value));
  labelButton(byId("menu-button"), "menu", "Menu");
  byId("menu-button").addEventListener("click", () => openDialog(byId("menu")));
}

export function drawControls(view) {
  const { top, corner, buttons } = view.layout;
  const names = [top[0], top[1], top[2], corner, buttons[0], buttons[1], buttons[2]];
  all("[data-place]").forEach((button, place) => drawPlace(button, names[place], view));
  drawMenu(view);

  const prompt = view.actions.join?.prompt;
  byId("guest-name").hidden = !view.actions.join;
  setAttributes(byId("guest-name"), { "aria-label": prompt, placeholder: prompt });
}

/** Give a button an icon and a label. */
export function labelButton(button, iconName, label) {
  if (button.dataset.icon !== iconName) button.replaceChildren(icon(iconName), make("span"));
  button.dataset.icon = iconName;
  setText(button.lastChild, label);
}

function drawPlace(button, name, { actions, next_step, listing, coach }) {
  const action = actions[name];
  if (action && name !== button.dataset.action) guard(button);
  button.hidden = !action;
  setAttributes(button, { "data-action": action ? name : null });
  if (!action) return;
  drawButton(button, name, action);
  setClasses(button, { primary: name === next_step });
  setAttributes(button, { "aria-current": listing && LIST_OF[name] === listing.kind ? "page" : null });
  if (name === "line-on") drawStep(button, coach.step);
}

/** How far the line has come takes the place of the icon. A screen reader is told separately. */
function drawStep(button, step) {
  button.firstChild.replaceWith(step ? make("small", { "aria-hidden": true }, step) : icon("line-on"));
}

function drawButton(button, name, { label, is_enabled, is_on }) {
  labelButton(button, name, label);
  setAttributes(button, { "aria-disabled": !is_enabled, "aria-pressed": is_on });
}

/** The entries are replaced only when they differ, so that none loses the focus. */
function drawMenu({ layout, actions }) {
  const wanted = JSON.stringify(layout.menu);
  if (wanted !== drawnMenu) {
    const entry = (name) => make("button", { "data-action": name });
    const groups = layout.menu.map((names) => make("div", { class: "group" }, ...names.map(entry)));
    byId("menu-groups").replaceChildren(...groups);
    guard(byId("menu-groups"));
    drawnMenu = wanted;
  }
  for (const button of all("#menu-groups button")) {
    drawButton(button, button.dataset.action, actions[button.dataset.action]);
  }
}
