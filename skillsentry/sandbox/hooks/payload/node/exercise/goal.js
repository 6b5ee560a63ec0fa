'use strict';
// What exercise.js was asked to reach, and the text of the program's files.

const { readFileSync } = require('../sources');

const [script, name, line, ...rest] = process.argv.splice(2);
const [measured, withheld, way] = rest.map((each) => JSON.parse(each));
const files = new Map();
let whole = '';

function linesOf(file) {
  if (!files.has(file)) {
    const text = readFileSync(file, 'utf8');
    files.set(file, text.split('\n'));
    whole += `${text}\n`;
  }
  return files.get(file);
}
linesOf(script);

// The first and last line of the function that holds the line.
const home = name ? way.find(([first, last]) => last >= Number(line) && linesOf(script)[first - 1].includes(name.split('.')[0])) : undefined;

module.exports = { script, name, home, line: Number(line), measured, withheld, way, linesOf, text: () => whole };
