'use strict';
// Values of no known type. What is inside one is drawn when the program looks at it.

const notes = require('../notes');
const goal = require('./goal');
const { choices, ADDRESS, numbersFor, longFor, wordsFor } = require('./choices');

const [RECORD, LIST, CALLABLE, BROKEN, BYTES] = ['record', 'list', 'callable', 'broken', 'bytes'].map(Symbol);
const BY_NAME = [
  [/^(err|errors?|help|exception\w*)$/i, undefined],
  [/(url|endpoint|href|link)$/i, ADDRESS],
  [/(dir|directory|folder|root|cwd)$/i, '.'],
  [/(path|file|filename|input|output)$/i, 'input.txt'],
  [/^(i|n|index|depth|level|length|ms)$|(port|count|size|limit|timeout|width|height|[a-z]Ms|seconds)$/i, 1],
  [/^(opt|option|param|arg|flag|setting|prop|header|re|statu|proces|clas)s$|options$/i, RECORD],
  [/(s|list|children|argv)$/i, LIST],
  [/(buf|buffer|bytes)$/i, BYTES],
  [/(text|name|str|string|content|markdown|html|query|prompt|title|key|id|line|code|selector|src|type)$/i, 'text'],
];
const USUAL = [undefined, RECORD, 'text', LIST, true, 1, 0, BROKEN, 'input.txt', false, '', ADDRESS, '.', CALLABLE, null, BYTES];
const DEEPEST = 8;
const LONGEST_LIST = 200;
const keys = new WeakMap(); // of the objects that were made here
const handed = []; // what the program has handed out in this try, which may hold functions to be called
const called = new Map();
let made = new Map();

function begin() {
  made = new Map();
  handed.length = 0;
}

const calls = (code, name) => /^\w+$/.test(name) && new RegExp(`(?<!console\\.)\\b${name}(\\?\\.)?(<.*>)?\\(`).test(code);

function isCalled(name) {
  if (!called.has(name)) called.set(name, calls(goal.text(), name));
  return called.get(name);
}

const valuesFor = (clue, now) => (typeof clue === 'number' ? [...numbersFor(clue), ...longFor(clue)] : wordsFor(clue, now));

function isCalledHere(name) {
  const [file, line] = (isCalled(name) && notes.frames()[0]) || [];
  return Boolean(file) && calls(goal.linesOf(file)[line - 1] ?? '', name);
}

function guess(key) {
  const name = key.split('.').at(-1);
  if (isCalledHere(name)) return CALLABLE;
  return (BY_NAME.find(([pattern]) => pattern.test(name.replace('()', ''))) ?? [name, isCalled(name) ? CALLABLE : RECORD])[1];
}

// `first` comes before the guess that the key's last name suggests.
function value(key, ...first) {
  const kind = choices.pick(key, choices.asked.get(key)?.options ?? [...new Set([...first, guess(key), ...USUAL])], valuesFor);
  if (!MAKERS.has(kind)) return kind;
  if (key.split('.').length > DEEPEST) return undefined;
  if (!made.has(key)) made.set(key, MAKERS.get(kind)(key));
  return made.get(key);
}

// It also answers to any other name, in case the guess was wrong.
function list(key) {
  const size = choices.pick(`${key} length`, [1, 0, 2, 3], (clue) => numbersFor(clue).filter((each) => Number.isInteger(each) && each > 3 && each < LONGEST_LIST));
  const items = Array.from({ length: size }, (_, at) => value(`${key}.item${Math.min(at, 2)}`));
  const get = (_, name) => (name in items || typeof name === 'symbol' || /^(then|toJSON|-?\d+)$/.test(name) ? items[name] : value(`${key}.${name}`));
  return new Proxy(items, { get });
}

function object(key, target, known = {}) {
  const own = new Map(Object.entries(known));
  const text = () => choices.word(`${key} text`, 'text');
  const items = () => made.get(`${key}[]`) ?? made.set(`${key}[]`, list(key)).get(`${key}[]`);
  function get(_, name) {
    if (own.has(name)) return own.get(name);
    if (name === Symbol.toPrimitive) return (hint) => (hint === 'number' ? choices.pick(`${key} number`, [1, 0, 100], numbersFor) : text());
    if (name === 'toString' || name === 'toJSON') return text;
    if (name === Symbol.iterator) return () => items().values();
    if (typeof name === 'symbol' || name === 'then' || name in Object.prototype) return target[name];
    if (name === 'catch' || name === 'finally') return async () => proxy;
    if (typeof String.prototype[name] === 'function' && name !== 'at' && isCalledHere(name)) return (...given) => text()[name](...given);
    if (typeof Array.prototype[name] === 'function' && isCalledHere(name)) return (...given) => items()[name](...given);
    return value(`${key}.${name}`);
  }
  const names = () => choices.pick(`${key} keys`, [['name'], []], (clue, now) => (clue.name && !now.includes(clue.name) ? [[...now, clue.name]] : []));
  const proxy = new Proxy(target, {
    get,
    set: (_, name, given) => (handed.push(given), Boolean(own.set(name, given))),
    has: (_, name) => own.has(name) || (typeof name === 'string' && get(_, name) !== undefined),
    ownKeys: () => [...new Set([...own.keys(), ...names()])],
    getOwnPropertyDescriptor: (_, name) => ({ value: get(_, name), enumerable: true, configurable: true, writable: true }),
    apply: (_, __, given) => (handed.push(...given), value(`${key}()`)),
    construct: (_, given) => (handed.push(...given), object(key, {})),
  });
  keys.set(proxy, key);
  return proxy;
}

function fail(key) {
  throw new Error(choices.word(`${key} message`, 'failed'));
}

const MAKERS = new Map([
  [RECORD, (key) => object(key, {})],
  [LIST, list],
  [CALLABLE, (key) => object(key, function () {}.bind())],
  [BROKEN, (key) => () => fail(key)],
  [BYTES, (key) => Buffer.from(choices.word(`${key} text`, 'text'.repeat(16)))],
]);

// One value for each parameter in the function's text.
function argumentsFor(callee, prefix) {
  const text = /^class\b/.test(callee) ? (/\bconstructor\s*\([^]*/.exec(callee)?.[0] ?? '(value) {') : String(callee);
  let written = /^(?:async\s+)?([\w$]+)\s*=>/.exec(text)?.[1] ?? /\(([^]*?)\)\s*(=>|\{)/.exec(text)?.[1] ?? 'value';
  for (let before; before !== written; ) [before, written] = [written, written.replace(/\{[^{}]*\}/g, 'options').replace(/\[[^[\]]*\]|\([^()]*\)/g, 'items')];
  return written.split(',').filter((each) => each.trim()).map((each) => {
    const name = /[\w$]+|$/.exec(each)[0];
    const hasDefault = each.includes('=') && !/=\s*options/.test(each);
    return value(prefix + name, ...(hasDefault ? [undefined] : []), ...(calls(text.slice(text.indexOf(')')).replace(/\.\w+/g, ''), name) ? [CALLABLE] : []));
  });
}

const record = (key, known) => object(key, {}, known);

module.exports = { RECORD, CALLABLE, begin, value, record, fail, argumentsFor, handed, isOurs: (each) => keys.has(each) };
