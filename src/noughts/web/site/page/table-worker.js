// The first worker, which takes the server's place. Every request, and every answer of the
// computer's, is one step: read what other tabs have stored, run Python, store, and only then show.

import { Database } from "./database.js";
import { DownloadError, startPython } from "./python.js";

const NOT_KEPT = "This browser is not keeping your games: its storage is off or full.";

const database = new Database();
let view = null; // a message has only the parts that have changed
let tab = null;
let steps = start(); // each waits for the one before

onmessage = ({ data }) => queue(data);

async function start() {
  let percent = 0;
  const module = await startPython("noughts.web.site.tab.tab", (progress) => {
    if (progress * 100 >= percent + 1) postMessage({ progress: (percent = progress * 100) / 100 });
  });
  tab = module.Tab({ search, wake: () => queue(null) });
}

function queue(request) {
  steps = steps.then(() => step(request));
  steps.catch((error) => {
    console.error(error);
    postMessage({ failure: error instanceof DownloadError ? "download" : tab ? "crash" : "browser" });
  });
}

async function step(request) {
  let answer = null;
  const isStored = await database.change((news) => {
    answer = JSON.parse(tab.step(JSON.stringify(news), JSON.stringify(request)));
    answer.message.view = view = { ...view, ...answer.message.view };
    return answer.unsaved && { ...answer.unsaved, message: { view, revision: answer.message.revision } };
  });
  if (isStored) tab.mark_saved();
  const { message, unsaved, warning = isStored ? "" : NOT_KEPT } = answer;
  postMessage({ message, warning, hasStored: isStored && Boolean(unsaved), isAnswer: Boolean(request) });
}

/** The page passes a search on to the second worker, whose answer comes straight back here. */
function search(work) {
  const { port1, port2 } = new MessageChannel();
  postMessage({ search: work }, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      resolve(data);
    };
  });
}
