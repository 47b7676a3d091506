// Buttons, lists and dialogs. The view says which may be used.
//
// A button names its action in one of three ways. With data-action it is there while the action
// is possible; with data-offer, while that is the natural next step; with data-tool it keeps its
// place, and is dimmed. Anything with data-modes belongs only to those modes.

import { all, byId, setAttributes, setText } from "./dom.js";
import { shapeOf } from "./grid.js";

let shownSize = "";

/** Call `handle` with a form's fields when it is submitted. */
export function onSubmit(element, handle) {
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.target)));
  });
}

export function listenToControls(send) {
  const press = (action) => send({ type: "press", action });
  const sendBoard = (variant, ...numbers) => {
    const [width, height, k] = numbers.map(Number);
    send({ type: "board", variant, ...(variant === "standard" && { size: [width, height], k }) });
  };
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button:not([aria-disabled=true])");
    const { action, offer, tool, opens, closes } = button?.dataset ?? {};
    if (action ?? offer ?? tool) press(action ?? offer ?? tool);
    if (opens) byId(opens).showModal();
    if (closes !== undefined) button.closest("dialog").close();
  });
  byId("opponent").addEventListener("change", ({ target }) => {
    send({ type: "opponent", player: target.value });
  });
  byId("thinking").addEventListener("change", ({ target }) => {
    send({ type: "thinking", seconds: Number(target.value) });
  });
  byId("size").addEventListener("change", ({ target }) => {
    if (target.value === "custom") {
      target.value = shownSize;
      byId("custom").showModal();
    } else {
      sendBoard(...target.value.split(" "));
    }
  });
  onSubmit(byId("custom"), ({ width, height, k }) => {
    byId("custom").close();
    sendBoard("standard", width, height, k);
  });
  onSubmit(byId("pasting"), ({ text }) => send({ type: "paste", text }));
  onSubmit(byId("resigning"), () => {
    byId("resigning").close();
    press("resign");
  });
}

export function drawControls(view) {
  const can = (action) => view.actions.includes(action);
  for (const each of all("[data-modes]")) each.hidden = !each.dataset.modes.includes(view.mode);
  for (const each of all("[data-offer]")) each.hidden = !view.offers.includes(each.dataset.offer);
  for (const each of all("[data-tool]")) setAttributes(each, { "aria-disabled": !can(each.dataset.tool) });
  for (const each of all("[data-action]")) {
    each.hidden = !can(each.dataset.action);
    setAttributes(each, { "aria-pressed": view.on[each.dataset.action] });
  }
  byId("tools").hidden = view.mode === "friends" && !(view.you && view.phase !== "decided");
  byId("resign").hidden = !can("resign");
  if (!can("resign")) byId("resigning").close();
  byId("sizing").hidden = !(view.mode === "own" || view.invitation);
  choose(byId("opponent"), view.seats.find(({ player }) => player !== "human")?.player ?? "human");
  drawSize(view.board);
  drawThinking(view.mode === "own" && view.thinking);
}

function drawThinking(thinking) {
  const select = byId("thinking");
  byId("timing").hidden = !thinking;
  if (!thinking) return;
  if (!select.length) select.append(...thinking.choices.map(([seconds, words]) => new Option(words, seconds)));
  choose(select, String(thinking.seconds));
}

/** A board that is none of the presets gets a line of its own. */
function drawSize(board) {
  const other = byId("other-size");
  shownSize = `${shapeOf(board)} ${board.k}`;
  const isPreset = all("#size option").some((each) => each !== other && each.value === shownSize);
  setAttributes(other, { value: isPreset ? "" : shownSize });
  other.hidden = other.disabled = isPreset;
  setText(other, `${board.rows[0].length}×${board.rows.length}, ${board.k} in a row`);
  choose(byId("size"), shownSize);
}

function choose(select, value) {
  if (select.value !== value) select.value = value;
}
