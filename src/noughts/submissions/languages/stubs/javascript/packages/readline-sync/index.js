// A stub of the plain questions of the package readline-sync. Others are left to a person.
const ask = require("../prompt-sync")();

function refuse(what) {
  throw new Error(`StubError: Noughts has no stand-in for ${what} of readline-sync`);
}

function question(text = "", options = {}) {
  if (options.limit) refuse("the option limit");
  return ask(String(text)).trim() || String(options.defaultInput || "");
}

function askForNumber(text, parse) {
  for (;;) {
    const number = parse(question(text));
    if (!Number.isNaN(number)) return number;
    console.log("Input valid number, please.");
  }
}

exports.question = question;
exports.keyIn = question;
exports.prompt = (options) => question("> ", options);
exports.questionInt = (text) => askForNumber(text, (answer) => parseInt(answer, 10));
exports.questionFloat = (text) => askForNumber(text, parseFloat);
exports.keyInYN = (text = "Are you sure?") => /^y/i.test(question(`${text} [y/n]: `));
exports.keyInYNStrict = exports.keyInYN;
exports.keyInPause = (text = "Continue...") => void question(`${text} (Hit any key)`);
for (const name of ["keyInSelect", "promptCL", "promptCLLoop", "promptLoop", "setDefaultOptions"]) {
  exports[name] = () => refuse(name);
}
