'use strict';
// The values that exercise.js gives a program. Each is drawn when it is first asked for, and a try changes few.

const ADDRESS = `https://${require('./notes').settings().user_host}/item/1`;
const BY_NAME = [
  [/url|endpoint|href|link/i, ADDRESS],
  [/dir|folder|root|cwd/i, '.'],
  [/path|file/i, 'README.md'],
  [/(s|list)(\(\))?$/, 'list'],
  [/^(i|n|index|depth|level|length)$|port|count|size|limit|timeout|width|height|ms$/i, 1],
  [/text|name|str|content|markdown|html|message|query|prompt|title|key|token|id$|line|code|value|selector/i, 'text'],
];
const PLAIN = [undefined, 'text', 'object', 'list', 'none', 0, 'README.md', 'broken', ADDRESS, '.', 1, true, false, ''];
const DEEPEST = 6;
const LIKELY = 14;

class Choices {
  constructor(constants) {
    this.constants = [...new Set(constants)];
    this.best = new Map();
    this.current = new Map();
    this.asked = new Map();
    this.due = [];
    this.seed = 1;
  }

  random(limit) {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % limit;
  }

  // The first option, until a try changes it.
  pick(key, options) {
    this.asked.delete(key);
    this.asked.set(key, options.length);
    return options[(this.current.get(key) ?? 0) % options.length];
  }

  // After a gain, each likely option is tried in turn, and then some at random.
  // What was asked for last is most often what stopped the try.
  change(gain) {
    if (gain > 0 || (gain === 0 && !this.due.length)) [this.best, this.askedByBest] = [this.current, [...this.asked].reverse()];
    const asked = this.askedByBest;
    if (gain > 0) this.due = Array.from({ length: LIKELY }, (_, at) => asked.slice(0, LIKELY).filter(([, size]) => at + 1 < size).map(([key]) => [key, at + 1])).flat();
    [this.current, this.asked] = [new Map(this.best), new Map()];
    if (this.due.length) return void this.current.set(...this.due.shift());
    for (let changes = asked.length && 1 + (this.random(3) === 0); changes > 0; changes--) {
      const [key, size] = asked[this.random(1 + this.random(asked.length))];
      this.current.set(key, this.random(size));
    }
  }

  // The best try again, with one other option.
  repeatWith(key, option) {
    this.current = new Map([...this.best, [key, option]]);
  }

  value(key) {
    const name = key.split('.').at(-1);
    const guess = BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'object';
    const isDeep = key.split('.').length > DEEPEST;
    const kind = this.pick(key, [guess, ...interleaved(this.constants, PLAIN)]);
    if (kind === 'object' || kind === 'list') return isDeep ? undefined : kind === 'list' ? this.list(key) : this.object(key);
    if (kind === 'broken') return () => fail(key);
    return kind === 'none' ? [] : kind;
  }

  // It also answers to any other name, in case the guess was wrong.
  list(key) {
    const get = (items, name) => (name in items || typeof name === 'symbol' || name === 'then' || name < Infinity ? items[name] : this.value(`${key}.${name}`));
    return new Proxy([this.value(`${key}.item`)], { get });
  }

  object(key) {
    const own = new Map();
    const get = (target, name) => {
      if (name === Symbol.toPrimitive || name === 'toString' || name === 'toJSON') return () => 'text';
      if (name === Symbol.iterator) return () => this.list(key).values();
      if (typeof name === 'symbol' || name === 'then' || name === 'prototype') return target[name];
      if (own.has(name)) return own.get(name);
      if (typeof Array.prototype[name] === 'function' && name !== 'keys') return (...given) => this.list(key)[name](...given);
      return typeof String.prototype[name] === 'function' ? (...given) => 'text'[name](...given) : this.member(`${key}.${name}`);
    };
    const apply = (_, __, given) => {
      for (const each of given) if (typeof each === 'function' && !objects.has(each)) this.callBack(each, key);
      return this.value(`${key}()`);
    };
    const object = new Proxy(function () {}, { get, apply, construct: () => this.object(key), set: (_, name, given) => Boolean(own.set(name, given)) });
    objects.add(object);
    return object;
  }

  // A name that starts with a verb is a method, whatever follows.
  member(key) {
    return /\.(get|set|on|send|add|create|read|write|is|has|to|query[A-Z])\w*$/.test(key) && this.pick(`${key}?`, [true, false]) ? this.object(key) : this.value(key);
  }

  callBack(callback, key) {
    queueMicrotask(() => callback(...Array.from({ length: callback.length }, (_, at) => this.value(`${key}.given${at}`))));
  }

  words() {
    const texts = this.constants.filter((each) => typeof each === 'string');
    const usual = ['README.md', ADDRESS, '1', '.'];
    return [0, 1, 2, 3].map((at) => this.pick(`word${at}`, at ? [undefined, ...interleaved(usual, texts)] : interleaved(usual, [...texts, undefined]))).filter((word) => word !== undefined);
  }
}

const objects = new WeakSet();
const interleaved = (first, second) => Array.from({ length: Math.max(first.length, second.length) }, (_, at) => [...first.slice(at, at + 1), ...second.slice(at, at + 1)]).flat();

function fail(key) {
  throw new Error(`${key} failed`);
}

module.exports = { Choices };
