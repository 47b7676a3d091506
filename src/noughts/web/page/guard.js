// Keeps a double tap from doing a second thing. Whatever has just been tapped, or has just changed
// its meaning, takes no tap for a moment. Everything else stays live, so quick play loses nothing.

const GUARD_MS = 350;
const WOBBLE_PX = 12; // how far apart the two halves of a double tap may land
const timers = new WeakMap();
let lastTap = null;

// A key that is held down would press a button again, whatever it has become.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
});

/** `elapsedMs` is for a change that began a while ago. */
export function guard(element, elapsedMs = 0) {
  clearTimeout(timers.get(element));
  element.classList.add("guarded");
  timers.set(element, setTimeout(() => element.classList.remove("guarded"), GUARD_MS - elapsedMs));
}

/** Whether a click on a button is the rest of a double tap that began just over its edge. */
export function isSecondTap({ detail, timeStamp, clientX: x, clientY: y }, button) {
  if (!detail) return false; // it came from a key
  const isNear = lastTap && lastTap.button !== button && Math.hypot(x - lastTap.x, y - lastTap.y) < WOBBLE_PX;
  if (isNear && timeStamp - lastTap.timeStamp < GUARD_MS) return true;
  lastTap = { button, timeStamp, x, y };
  return false;
}
