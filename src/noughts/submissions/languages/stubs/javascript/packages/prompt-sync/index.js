// A stub of the package prompt-sync. The real one needs a terminal that a person sits at.
const fs = require("fs");

function readLine() {
  const bytes = [];
  const next = Buffer.alloc(1);
  for (;;) {
    try {
      if (fs.readSync(0, next, 0, 1) === 0 || next[0] === 10) break;
      bytes.push(next[0]);
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
  return Buffer.from(bytes).toString().replace(/\r$/, "");
}

function prompt(question, fallback) {
  process.stdout.write(typeof question === "string" ? question : "");
  return readLine() || (typeof fallback === "string" ? fallback : "");
}
prompt.hide = prompt;

module.exports = () => prompt;
