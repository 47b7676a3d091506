// The socket to the server. Whenever it is lost, or goes quiet, another is opened.
// No other file knows that there is one.

import { forgetAll, recall, remember } from "./storage.js";

const REFUSED = 4000; // a close code: the reason is for the visitor
const MESSAGE_BYTES = 32000;
const QUIET_MS = 10000; // before we ask whether the server is still there
const ANSWER_TIMEOUT_MS = 6000;
const RETRY_MS = { first: 250, longest: 3000, refused: 15000 };
const OFFLINE = "You are offline. Reconnecting…";
const BLOCKED =
  "The page loads, but this network seems to block WebSockets, which the game needs. " +
  "Try another network, or ask whoever looks after this one.";

/** This browser's secret, which holds its seats. */
function browserKey() {
  if (!recall("key")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("key", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("key");
}

/** Whether the server answers a plain request. */
function isServerThere() {
  return fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).then(({ ok }) => ok, () => false);
}

export class Connection {
  #hello = { key: browserKey(), table: location.pathname.split("/")[2] ?? null };
  #socket = null;
  #view = null; // a message has only the parts that have changed
  #revision = null; // of the newest view on this socket
  #timer = null;
  #isAnswerDue = false;
  #retryMs = RETRY_MS.first;
  #listener;

  /** The listener has `onMessage(message)`, which gets a whole view, and `onLost(words, isRefused)`. */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#check());
    addEventListener("offline", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
    this.#open();
  }

  /** Pass on a request. Says false if it is too long. Nothing is kept for later while offline. */
  send(request) {
    const message = JSON.stringify({ ...request, revision: this.#revision });
    if (new Blob([message]).size > MESSAGE_BYTES) return false;
    if (this.#revision !== null) {
      this.#socket.send(message);
      this.#awaitAnswer();
    }
    return true;
  }

  #open() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    socket.onopen = () => socket.send(JSON.stringify(this.#hello));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.#lose(code === REFUSED ? reason : "");
    this.#socket = socket;
    this.#awaitAnswer();
  }

  #receive(message) {
    // Another tab may have been told first, and have made a new key already.
    if (message.forget && recall("key") === this.#hello.key) forgetAll();
    this.#view = { ...this.#view, ...message.view };
    this.#revision = message.revision;
    this.#retryMs = RETRY_MS.first;
    this.#after(QUIET_MS, () => this.#check());
    this.#listener.onMessage({ ...message, view: this.#view });
  }

  /** The server answers every message with a view, even a press of no button. */
  #check() {
    if (this.#socket) this.send({ type: "press", action: "" });
    else this.#open();
  }

  #lose(reason) {
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = this.#revision = null;
    this.#after(reason ? RETRY_MS.refused : this.#retryMs, () => this.#open());
    this.#retryMs = Math.min(this.#retryMs * (1.5 + Math.random()), RETRY_MS.longest);
    if (reason || this.#view) this.#listener.onLost(reason || OFFLINE, Boolean(reason));
    else this.#explainSilence();
  }

  /** No socket has ever worked. If plain requests do, something on the way stops sockets. */
  async #explainSilence() {
    const words = (await isServerThere()) ? BLOCKED : OFFLINE;
    if (!this.#view) this.#listener.onLost(words, false);
  }

  #awaitAnswer() {
    if (!this.#isAnswerDue) this.#after(ANSWER_TIMEOUT_MS, () => this.#lose(""));
    this.#isAnswerDue = true;
  }

  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
    this.#isAnswerDue = false;
  }
}
