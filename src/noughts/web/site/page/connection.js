// The site's connection: a worker in place of the server's socket. The rest of the page is the same.
//
// Until Python has started, it shows the view that was shown last, and keeps what is asked for.

import { drawBackup, listenToBackup } from "./backup.js";
import { FIRST_MESSAGE } from "./built.js";
import { Database, NAME } from "./database.js";
import { byId } from "./dom.js";
import { keepOffline } from "./offline.js";

const DOWNLOADING = "Getting ready. You can make your move.";
const WAITING = "Getting ready…";
const STATUSES = { waiting: "One moment…", failed: "Noughts has stopped" };
const DOWNLOAD_SHARE = 0.9; // of the bar. The rest is for Python to start.
const FAILURES = {
  download: "The game did not finish downloading. Check the connection, and reload the page.",
  crash: "Something has gone wrong. Please reload the page.",
};

const startWorker = (name) => new Worker(new URL(name, import.meta.url), { type: "module" });

export class Connection {
  #listener;
  #table = null;
  #searcher = null; // started when a large board needs it
  #otherTabs = null;
  #shown = null; // the last message
  #isReady = false;
  #hasFailed = false;
  #unanswered = 0;
  #progress = 0;

  /** The listener has `onMessage(message)`, which gets a whole view, and `onLost(words, isRefused)`. */
  constructor(listener) {
    this.#listener = listener;
    if (!(self.WebAssembly && self.DecompressionStream && self.BroadcastChannel)) {
      this.#fail("browser");
      return;
    }
    document.body.classList.add("starting");
    this.#table = startWorker("table-worker.js");
    this.#table.onmessage = ({ data, ports }) => this.#receive(data, ports);
    this.#table.onerror = ({ message }) => this.#fail(message ? "browser" : "download");
    this.#otherTabs = new BroadcastChannel(NAME);
    this.#otherTabs.onmessage = () => this.#look();
    document.addEventListener("visibilitychange", () => this.#look());
    listenToBackup((request) => this.send(request));
    this.#post({ type: "look" });
    this.#showLastMessage();
  }

  /** Pass on a request. Before Python has started, a move is drawn at once. */
  send(request) {
    this.#post({ ...request, revision: this.#shown.revision });
    if (this.#isReady) return true;
    const { board } = this.#shown.view;
    const isMove = request.type === "play" && board.legal.some(([r, c]) => r === request.row && c === request.col);
    const marked = (row) => row.slice(0, request.col) + board.turn + row.slice(request.col + 1);
    const rows = board.rows.map((row, number) => (isMove && number === request.row ? marked(row) : row));
    const labels = structuredClone(board.labels);
    if (isMove) labels[request.row][request.col] = `${board.names[request.row][request.col]}, ${board.turn}`;
    this.#shown.view.board = { ...board, rows, labels, legal: [] };
    setTimeout(() => this.#showWaiting()); // the page may be in the middle of painting
    return true;
  }

  #post(request) {
    this.#unanswered += 1;
    this.#table.postMessage(request);
  }

  /** Catch up with what other tabs have stored. A hidden tab does so when it is shown again. */
  #look() {
    if (!document.hidden) this.#post({ type: "look" });
  }

  async #showLastMessage() {
    const last = await new Database().lastMessage();
    if (this.#isReady) return;
    this.#shown = last?.view ? last : FIRST_MESSAGE;
    if (last === "old") this.#shown.view.board.legal = []; // the real game is not on this board
    this.#showWaiting();
  }

  #showWaiting() {
    if (this.#isReady || this.#hasFailed || !this.#shown) return;
    const { view, revision } = this.#shown;
    const canMove = view.board.legal.length > 0;
    const coach = { ...view.coach, words: canMove ? DOWNLOADING : WAITING, progress: this.#progress * DOWNLOAD_SHARE };
    const status = canMove ? {} : { status: STATUSES.waiting, status_mark: null };
    this.#listener.onMessage({ revision, view: { ...view, coach, ...status } });
  }

  #receive({ progress, failure, search, message, warning, hasStored, isAnswer }, ports) {
    if (failure) this.#fail(failure);
    else if (search) this.#startSearcher().postMessage(search, ports);
    else if (progress) {
      this.#progress = progress;
      this.#showWaiting();
    } else {
      if (hasStored) this.#otherTabs.postMessage("stored");
      if (isAnswer) this.#unanswered -= 1;
      // An early move stays on the board until it has been answered.
      const hasExtras = message.done || message.notice || message.backup;
      if (this.#isReady || !this.#unanswered || hasExtras) this.#show(message, warning);
    }
  }

  #show(message, warning) {
    if (!this.#isReady) keepOffline();
    this.#isReady = true;
    document.body.classList.remove("starting");
    this.#shown = message;
    if (!message.view.board.has_named_cells) this.#startSearcher();
    message.view.friends_note = warning; // with no friend, that line is free
    drawBackup(message);
    this.#listener.onMessage(message);
  }

  #startSearcher() {
    if (!this.#searcher) {
      const searcher = (this.#searcher = startWorker("search-worker.js"));
      searcher.onmessage = () => (this.#searcher = null); // it has failed, so the next search tries anew
      searcher.onerror = () => this.#fail("download");
    }
    return this.#searcher;
  }

  #fail(kind) {
    this.#hasFailed = true;
    if (this.#shown) {
      const view = { ...this.#shown.view, status: STATUSES.failed, status_mark: null };
      this.#listener.onMessage({ revision: this.#shown.revision, view });
    }
    this.#listener.onLost(FAILURES[kind] ?? byId("old-browser").textContent, false);
  }
}
