// Small helpers for changing the page in place. Words only ever go in as text.

const DRAWING_TAGS = ["svg", "path", "line", "text"];
const TEXT_SCALES = [1, 0.92, 0.85, 0.78, 0.72];

export const byId = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

export function make(tag, attributes = {}, ...children) {
  const element = DRAWING_TAGS.includes(tag)
    ? document.createElementNS(byId("overlay").namespaceURI, tag)
    : document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** An attribute that is given as null or undefined is removed. */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
}

export function setClasses(element, classes) {
  for (const [name, isOn] of Object.entries(classes)) element.classList.toggle(name, Boolean(isOn));
}

/** The same words are left alone, so that a screen reader does not repeat them. */
export function setText(element, words) {
  if (element.textContent !== String(words)) element.textContent = words;
}

/** Make one of some buttons the only one that Tab stops at. */
export function rove(buttons, chosen) {
  for (const button of buttons) setAttributes(button, { tabindex: button === chosen ? 0 : -1 });
}

/** Shrink the text of a box until it fits. If it never does, the box scrolls, by keyboard too. */
export function fitText(box) {
  const fits = TEXT_SCALES.some((scale) => {
    box.style.setProperty("--fit", scale);
    return box.scrollHeight <= box.clientHeight;
  });
  setAttributes(box, { tabindex: fits ? null : 0 });
}

/** Call `handle` with a form's fields when it is submitted. */
export function onSubmit(element, handle) {
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(event.target)));
  });
}

/** Save some JSON as a file. */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: name }).click();
}
