'use strict';
// Settings, and notes on where the program is. A note is a look at a path under /dev/null.

const path = require('path');
const { existsSync, readFileSync } = require('fs');

const ROOT = path.dirname(__dirname);
const CALL = 'stand\x2din-call';
const TEXT_LIMIT = 60000;
const CHUNK = 3500;
const loaded = {};
let last = '';
let acts = 0;

const settings = (name = 'settings') => (loaded[name] ??= JSON.parse(readFileSync(`/etc/runtime/${name}.json`, 'utf8')));
const { roots } = settings();
const isReported = (file) => roots.some((root) => file.startsWith(root));
const isProgram = (file) => isReported(file) || !(file.startsWith('node:') || file.startsWith(ROOT) || file.includes('/node_modules/'));

const probe = (text) => existsSync('/dev/null/' + text);

function send(kind, value) {
  let text = JSON.stringify(value).replace(/[^ -~]/g, (c) => '\\u' + c.charCodeAt(0).toString(16).padStart(4, '0'));
  for (; text.length > CHUNK; text = text.slice(CHUNK)) probe('+' + text.slice(0, CHUNK));
  probe(kind + text);
}

function sites(limit, above) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder = {};
  Error.prepareStackTrace = (_, found) => found;
  Error.stackTraceLimit = limit;
  Error.captureStackTrace(holder, above);
  const found = holder.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return Array.isArray(found) ? found : [];
}

function fileOf(site) {
  const name = site.getScriptNameOrSourceURL() || (site.isEval() ? '[eval]' : 'node:native');
  return name.startsWith('file://') ? decodeURIComponent(name.slice(7).split('?')[0]) : name;
}

// The place that called `callee`, if that is the program and no library.
function caller(callee) {
  const site = sites(3, callee).find((each) => fileOf(each) !== 'node:native');
  return site && isProgram(fileOf(site)) ? `${fileOf(site)}:${site.getLineNumber()}` : '';
}

function frames() {
  const all = sites(settings().forced ? 80 : 40, frames).map((site) => [fileOf(site), site.getLineNumber()]);
  const own = all.filter(([file]) => isReported(file));
  // In front of the program's frames stands the package that it called, if one is acting.
  const called = all.slice(0, own.length ? all.indexOf(own[0]) : undefined).findLast(([file]) => file.includes('/user-packages/'));
  return [...(called ? [[called[0], 1]] : []), ...own.filter((place, at) => String(place) !== String(own[at - 1])).slice(0, 12)];
}

function stack(found = frames()) {
  acts++;
  if (found.length && last !== String(found)) {
    last = String(found);
    send('S', found);
  }
  return found;
}

function note(kind, name, text = '', place = frames()) {
  stack(place);
  send('H', [kind, name.slice(0, 200), text.slice(0, TEXT_LIMIT)]);
}

const gaps = new Set();
function gap(name, why) {
  if (!gaps.has(name + why)) note('gap', name, why);
  gaps.add(name + why);
}

const reached = new Map();
function at(file, first, final) {
  let seen = reached.get(file);
  if (!seen) reached.set(file, (seen = []));
  if (seen[first] >= final) return;
  seen[first] = final;
  send('R', [file, Array.from({ length: Math.min(final - first + 1, 300) }, (_, index) => first + index)]);
}

// Replaces a function with `around(real, this, arguments)`, and keeps its properties.
function wrap(owner, name, around) {
  const real = owner[name];
  if (typeof real !== 'function') return;
  const wrapper = function (...given) {
    return around(real, this, given, wrapper);
  };
  Object.defineProperties(wrapper, withoutPrototype(Object.getOwnPropertyDescriptors(real)));
  if (!Reflect.set(owner, name, wrapper)) Reflect.defineProperty(owner, name, { value: wrapper, configurable: true });
}
const withoutPrototype = ({ prototype, arguments: _, caller: __, ...rest }) => rest;

module.exports = { ROOT, CALL, TEXT_LIMIT, settings, isReported, isProgram, caller, frames, stack, send, note, gap, at, wrap, acts: () => acts };
