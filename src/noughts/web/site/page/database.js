// What the browser keeps, in IndexedDB. docs/site.md describes the records.
//
// Every write counts one more change, and stamps its records with that count. So a tab can read
// just what others have written since it last looked.

const VERSION = 1;
const RELEASE = new URL(".", import.meta.url).href;

/** Each site on a host has a database of its own. */
export const NAME = `noughts:${new URL("..", import.meta.url).pathname}`;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Database {
  #opened = null;
  #seen = 0; // the last change that this tab has read or written

  /** The message that was shown last, if anything is stored. Another release's is given as "old". */
  async lastMessage() {
    try {
      const last = await result((await this.#begin("readonly")).objectStore("table").get("shown"));
      return last && (last.release === RELEASE ? last.message : "old");
    } catch {
      return null;
    }
  }

  /**
   * Call `act` once, with what other tabs have written or with null, and write what it returns.
   * No other tab can write in between. Says whether the browser has kept it.
   */
  async change(act) {
    const { transaction, head, news } = await this.#readNews().catch(() => ({ news: null }));
    if (news) this.#seen = head.change;
    const unsaved = act(news);
    if (!transaction) return false;
    try {
      if (unsaved) await this.#write(transaction, head, unsaved);
      return true;
    } catch {
      return false;
    }
  }

  async #readNews() {
    const transaction = await this.#begin("readwrite");
    const head = (await result(transaction.objectStore("table").get("head"))) ?? { change: 0, cleared: 0 };
    if (head.change === this.#seen) return { transaction, head, news: null };
    const isWhole = head.cleared > this.#seen || head.change < this.#seen;
    const since = IDBKeyRange.lowerBound(isWhole ? 0 : this.#seen, true);
    const games = await result(transaction.objectStore("games").index("change").getAll(since));
    return { transaction, head, news: { is_whole: isWhole, sitting: head.sitting ?? null, games } };
  }

  async #write(transaction, head, { is_cleared, sitting, games, message }) {
    const [table, gameStore] = ["table", "games"].map((name) => transaction.objectStore(name));
    const change = head.change + 1;
    try {
      if (is_cleared) gameStore.clear();
      for (const game of games) gameStore.put({ ...game, change });
      table.put({ change, cleared: is_cleared ? change : head.cleared, sitting }, "head");
      table.put(sitting && { release: RELEASE, message }, "shown");
    } catch (error) {
      transaction.abort(); // so that no part of it is written
      throw error;
    }
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
    this.#seen = change;
  }

  async #begin(mode) {
    try {
      return (await (this.#opened ??= this.#open())).transaction(["table", "games"], mode);
    } catch (error) {
      this.#opened = null; // a browser may close it while a tab sleeps
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("table");
      request.result.createObjectStore("games", { keyPath: "id" }).createIndex("change", "change");
    };
    const database = await result(request);
    database.onversionchange = () => database.close(); // a newer release must not wait for this tab
    database.onclose = () => (this.#opened = null);
    return database;
  }
}
