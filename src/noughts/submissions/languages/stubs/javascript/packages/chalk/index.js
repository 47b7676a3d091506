// A stub of the package chalk, in which any chain of styles leaves text as it is.
const STYLE_MAKERS = /^(bg)?(rgb|hex|keyword|ansi256)$/i;
const chalk = new Proxy((...texts) => texts.join(" "), {
  get: (_, name) => (STYLE_MAKERS.test(String(name)) ? () => chalk : chalk),
});

module.exports = chalk;
