// Node loads this before a student's program. It skips pauses, and keeps their order.
const timers = require("timers");
const { promisify } = require("util");

const MAX_PAUSE_MILLISECONDS = 5000; // a longer timer is a limit on the player's time
const { setTimeout: realSetTimeout, clearTimeout: realClearTimeout } = timers;
let pending = [];
let now = 0;

function runEarliest() {
  pending.sort((one, other) => one.due - other.due);
  const next = pending.shift();
  if (!next) return;
  realClearTimeout(next.timer);
  now = next.due;
  next.callback(...next.values);
}

globalThis.setTimeout = timers.setTimeout = (callback, delay = 0, ...values) => {
  if (delay > MAX_PAUSE_MILLISECONDS || typeof callback !== "function") {
    return realSetTimeout(callback, delay, ...values);
  }
  const timer = realSetTimeout(() => {}, delay);
  pending.push({ due: now + Number(delay), timer, callback, values });
  setImmediate(runEarliest);
  return timer;
};

globalThis.clearTimeout = globalThis.clearInterval = timers.clearTimeout = (timer) => {
  pending = pending.filter((each) => each.timer !== timer);
  realClearTimeout(timer);
};

const pause = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
setTimeout[promisify.custom] = pause;
if (parseInt(process.versions.node) >= 16) require("timers/promises").setTimeout = pause;
Atomics.wait = () => "timed-out";

// On a terminal, readline would echo what is typed, and draw each prompt again.
process.stdout.isTTY = false;
