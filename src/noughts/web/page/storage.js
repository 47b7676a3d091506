// What this browser remembers. Where storage is blocked, it lasts as long as the page.

const NAMES = { key: "noughtsKey", sound: "noughtsSound" };
const unstored = {};

export function recall(name) {
  try {
    return localStorage.getItem(NAMES[name]) ?? unstored[name];
  } catch {
    return unstored[name];
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(NAMES[name], value);
  } catch {
    unstored[name] = value;
  }
}

export function forgetAll() {
  try {
    for (const name of Object.values(NAMES)) localStorage.removeItem(name);
  } catch {
    // Storage is blocked, so nothing is in it.
  }
}

/** Call `handle` when another tab has made this browser forget its key. */
export function onForgotten(handle) {
  addEventListener("storage", ({ key, newValue }) => key === NAMES.key && !newValue && handle());
}
