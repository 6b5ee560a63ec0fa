'use strict';
// The value of whatever could not be had. It can be used in any way, does nothing, and shows in any text.

const TEXT = require('../notes').settings().made_up;
const all = new WeakSet();

function property(key) {
  if (key === Symbol.toPrimitive) return (hint) => (hint === 'number' ? 1 : TEXT);
  if (key === Symbol.iterator) return () => [madeUp(), madeUp()].values();
  if (typeof key === 'symbol' || key === 'then') return undefined;
  if (key === 'toJSON' || key === 'toString') return () => TEXT;
  return key === 'length' ? 1 : madeUp();
}

function madeUp() {
  const own = new Map();
  const value = new Proxy(function () {}, {
    get: (target, key) => (key === 'prototype' ? target.prototype : own.has(key) ? own.get(key) : property(key)),
    set: (_, key, given) => Boolean(own.set(key, given)),
    apply: madeUp,
    construct: (_, __, kind) => (kind === value ? madeUp() : Object.create(kind.prototype)),
  });
  all.add(value);
  return value;
}

module.exports = { TEXT, madeUp, isMadeUp: (value) => all.has(value) };
