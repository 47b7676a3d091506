// The second worker, which only thinks. It is sent a job with a port, and answers on that port.

import { startPython } from "./python.js";

const runner = startPython("noughts.web.site.tab.runner");
runner.catch(() => postMessage("failed"));

onmessage = async ({ data, ports: [port] }) => {
  let answer = "";
  try {
    answer = (await runner).search(data);
  } finally {
    port.postMessage(answer);
  }
};
