'use strict';
// Notes the code that a program compiles at run time.

const vm = require('vm');
const notes = require('./notes');

const MOST_TEXTS = 200;
const seen = new Set();
let adapt = (text) => text;

// Returns the text to compile in its place.
function note(text) {
  if (typeof text !== 'string') return text;
  if (!seen.has(text) && seen.size <= MOST_TEXTS) {
    seen.add(text);
    const isLost = seen.size > MOST_TEXTS || text.length > notes.TEXT_LIMIT;
    if (isLost) notes.gap('compiled code', 'there is too much of it to record');
    notes.note('code', 'javascript', text);
  }
  return adapt(text);
}

function watched(constructor) {
  const withBody = (given, trap) => (given.length && notes.caller(trap) ? [...given.slice(0, -1), note(String(given.at(-1)))] : given);
  const traps = {
    apply: (real, _, given) => real(...withBody(given, traps.apply)),
    construct: (real, given, target) => Reflect.construct(real, withBody(given, traps.construct), target),
  };
  const proxy = new Proxy(constructor, traps);
  Object.defineProperty(constructor.prototype, 'constructor', { value: proxy });
  return proxy;
}

function install() {
  for (const sample of [async function () {}, function* () {}, async function* () {}]) watched(sample.constructor);
  globalThis.Function = watched(Function);
  vm.Script = new Proxy(vm.Script, {
    construct: (real, given, target) => (note(given[0]), Reflect.construct(real, given, target)),
  });
  for (const name of ['runInThisContext', 'runInNewContext', 'runInContext', 'compileFunction']) {
    notes.wrap(vm, name, (real, self, given, wrapper) => (notes.caller(wrapper) && note(given[0]), real.apply(self, given)));
  }
  if (notes.settings().forced) note(process._eval);
}

module.exports = { install, note, adaptWith: (change) => (adapt = change) };
