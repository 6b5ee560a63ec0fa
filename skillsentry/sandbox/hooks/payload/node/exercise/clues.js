'use strict';
// Reads from the last statements of a try which inputs stood in the way, and what they wanted.

const goal = require('./goal');
const { samples } = require('./patterns');

const LAST_STATEMENTS = 8;
const LAST_PATTERNS = 4;
const MOST_CLUES = 18;
const MOST_KEYS = 30;
const MOST_CHANGES = 240;
const NOT_NAMED = 50;
const LITERAL = /(['"`])((?:\\.|(?!\1)[^\\\n])*)\1|(?<![\w$.])(\d[\d_]*(?:\.\d+)?)\b/g;
const MESSAGE = /(\bconsole\.|\bthrow\b|\bprocess\.(exit|std(out|err))|\bnew \w*Error\()[^]*/;
const TYPE = /^(string|number|object|function|boolean|undefined|utf-?8)$/;
const BRANCH = /\b(if|switch)\b|\s\?\s|\|\||\?\?/;

const wordsOf = (text) => text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().match(/[a-z]+/g) ?? [];
const textOf = ([file, first, last]) => goal.linesOf(file).slice(first - 1, last).join('\n').slice(0, 2000).replace(MESSAGE, '');
const unescaped = (text) => text.replace(/\\(.)/g, (_, letter) => ({ n: '\n', t: '\t', r: '\r' })[letter] ?? letter);

function literals(code) {
  const found = [...code.matchAll(LITERAL)].map(([, , text, number]) => (number ? Number(number.replaceAll('_', '')) : unescaped(text)));
  return found.filter((each) => typeof each === 'number' || (each && each.length < 80 && !each.includes('${') && !TYPE.test(each)));
}

// The code that gives the statement's variables their values.
const definitions = new Map();
function definitionsIn(code) {
  return [...new Set(code.match(/(?<![\w$.'"`-])[A-Za-z_]\w+/g))].map((name) => {
    if (!definitions.has(name)) definitions.set(name, new RegExp(`\\b(?:const|let|var) ${name}\\b[^=\\n]*=((?:[^\\n[]|\\[[^\\]]{0,400}\\]){0,200})`).exec(goal.text())?.[1] ?? '');
    return definitions.get(name);
  }).join('\n');
}

// The inputs that those statements name go first, and among equals the one used last.
function blamed(asked, texts) {
  const named = texts.map((text) => new Set(wordsOf(text)));
  const place = (words) => (words.length ? named.findIndex((each) => words.every((word) => each.has(word))) + 1 : 0) || NOT_NAMED;
  const doubts = [...asked].reverse().map(([key, { names = [] }], age) => {
    const words = wordsOf(key).slice(-2);
    return [Math.min(age * 1.5 + 1, place(words.slice(-1)) + 1, ...[words, ...names.map(wordsOf)].map((each) => place(each) - 0.5)) + age / 100, key];
  });
  return doubts.sort(([one], [other]) => one - other).slice(0, MOST_KEYS).map(([, key]) => key);
}

// No input may hold a text of `withheld`: the address and the secret must be the script's own.
const isAllowed = (option) => !goal.withheld.some((each) => String(option).toLowerCase().includes(each));

// Single changes to the try's inputs, the likeliest first.
function changes(trail) {
  const ahead = goal.way.filter(([first]) => first > trail.nearest && first < goal.line).slice(0, 1).map(([first]) => [goal.script, first, first]);
  const own = [...trail.statements.values()].filter(([file, first]) => file === goal.script && first === trail.nearest);
  const ran = [...trail.statements.values()].reverse().map(textOf).filter((text) => text.trim()).slice(0, LAST_STATEMENTS);
  const last = [...new Set([...ahead.map(textOf).filter((text) => /^\s*case\b/.test(text)), ...ran.slice(0, 2), ...own.map(textOf), ...ran])];
  const texts = [...last.slice(0, 3), ...last.slice(0, 3).map(definitionsIn), ...last.slice(3)];
  const matching = [...trail.patterns].reverse().slice(0, LAST_PATTERNS).map(samples);
  const found = [...texts.slice(0, 2).flatMap(literals), ...matching.map(([first]) => first), ...texts.flatMap(literals).slice(0, 8), ...matching.flat(), ...goal.measured, ...texts.flatMap(literals)];
  const members = [...new Set(last.slice(0, 3).join().match(/(?<=\.)[A-Za-z_]\w*\b(?!\()/g))].map((name) => ({ name }));
  const clues = [...[...new Set(found)].filter((each) => each || each === 0).slice(0, MOST_CLUES), ...members];
  const ranked = blamed(trail.asked, [trail.error, ...texts].filter(Boolean)).flatMap((key, rank) => {
    const { options, answer, shape } = trail.asked.get(key);
    const suggested = clues.map((clue) => shape?.(clue, answer) ?? []).filter((each) => each.length);
    const offers = [...options.map((option, at) => [at + 1, option]), ...suggested.flatMap((variants, at) => variants.map((option, variant) => [at + 1 + 3 * variant, option]))];
    return offers.filter(([, option]) => option !== answer).map(([order, option]) => [(rank + 1) * order, key, option]);
  });
  return ranked.sort(([one], [other]) => one - other).map(([, ...change]) => change).filter(([, option]) => isAllowed(option)).slice(0, MOST_CHANGES);
}

const followsBranch = (trail) => [...trail.statements.values()].slice(-LAST_STATEMENTS).some((each) => BRANCH.test(textOf(each)));

module.exports = { changes, followsBranch };
