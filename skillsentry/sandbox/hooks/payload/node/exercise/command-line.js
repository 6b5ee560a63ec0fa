'use strict';
// The script's arguments: a few words, and any of the options that its text names.

const goal = require('./goal');
const { choices, WORDS, wordsFor } = require('./choices');

const MOST_OPTIONS = 60;
const SPELLED = /(?<=['"`\s[|])--?[a-zA-Z][\w-]*(?=['"`\s=\]|,])=?/g;
const COMPARED = /(==|\bcase|\((\w+,)?)\s*['"`]$/;
// A general parser spells no option: the script only reads `args.name`, or declares `name: { type }`.
const READ = /\b(?:args|argv|opts|options|flags|values)(?:\.(?!length)([a-z]\w*)\b(?!\()|\[['"]([\w-]+))|([\w-]+)['"]?: *\{\s*type: *['"](?:string|boolean)/g;
let known = { length: 0 };

// Each with the variables that are set where it is spelled.
function options() {
  const text = goal.text();
  if (known.length === text.length) return known.options;
  const found = new Map();
  const isGeneral = /['"`]--['"$]|parseArgs\(\{|minimist|yargs/.test(text);
  for (const { 0: flag, index } of text.matchAll(SPELLED)) {
    // Others are for the programs that it starts.
    const isCompared = COMPARED.test(text.slice(Math.max(0, index - 20), index)) || /^[^\n]*\]\)?\.(includes|has|some)\(/.test(text.slice(index, index + 100));
    if (!isCompared && !(isGeneral && flag[1] === '-')) continue;
    const around = text.slice(text.lastIndexOf('\n', index), index + 160).split(/\b(?:break|continue|else)\b/).find((part) => part.includes(flag));
    found.set(flag, [...(found.get(flag) ?? [flag]), ...(around?.match(/\w+(?= *=[^=>]|\.push)/g) ?? []).slice(0, 2)]);
  }
  if (isGeneral) {
    for (const name of [...text.matchAll(READ)].map((each) => each[1] ?? each[2] ?? each[3])) found.set(`--${name}`, found.get(`--${name}`) ?? [name]);
  }
  known = { length: text.length, options: [...found].slice(0, MOST_OPTIONS) };
  return known.options;
}

function commandLine() {
  const flags = options().flatMap(([flag, names]) => {
    const word = choices.pick(`argv ${flag}`, [undefined, WORDS[0], true, ...WORDS.slice(1, 5)], (clue) => wordsFor(clue).slice(0, 1), names);
    if (word === undefined || word === true) return word ? [flag] : [];
    return flag.endsWith('=') ? [flag + word] : [flag, word];
  });
  const words = [2, 1, 0].map((at) => choices.pick(`argv ${at}`, at ? [undefined, ...WORDS] : [WORDS[0], undefined, ...WORDS.slice(1)], wordsFor, ['args', 'command']));
  return [...words.reverse().filter((word) => word !== undefined), ...flags];
}

module.exports = { commandLine };
