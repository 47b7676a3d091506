// A stub of the package chalk, with one colour for all. As with chalk, red("X") is not "X".
const STYLE_MAKERS = /^(bg)?(rgb|hex|keyword|ansi256)$/i;
const chalk = new Proxy((...texts) => `\x1b[39m${texts.join(" ")}\x1b[39m`, {
  get: (_, name) => (STYLE_MAKERS.test(String(name)) ? () => chalk : chalk),
});

module.exports = chalk;
