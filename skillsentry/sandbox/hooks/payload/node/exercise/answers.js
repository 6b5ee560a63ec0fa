'use strict';
// Varies what a script is told from outside: by its user, its host, programs, files, servers and missing
// packages. Once the wanted line is reached, every answer is the real one.

const children = require('child_process');
const fs = require('fs');
const os = require('os');
const { EventEmitter } = require('events');
const { Readable } = require('stream');
const clock = require('../clock');
const notes = require('../notes');
const placeholder = require('../placeholder');
const files = require('./files');
const given = require('./given');
const goal = require('./goal');
const { choices, ADDRESS, numbersFor } = require('./choices');
const { trail } = require('./trail');

const STEPS_FOR_AN_ACT = 5000; // a request or a program costs as much as so many statements
const CLOSING = 200; // milliseconds
const USES = { look: 'access exists stat lstat readFile open copyFile realpath', list: 'readdir opendir', make: 'writeFile appendFile mkdir' };
const REAL = Symbol('real');
const LOCAL = /^\w+:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;
const { parse } = JSON;
const done = new Map();
const closing = [];
let told = new Map(); // the texts that came from outside in this try, with what is known of their content
let input;

const site = () => notes.frames().slice(0, 2).map(([, line]) => line).join(':');
const tell = (text, known) => (told.set(String(text).trim(), known ?? told.get(String(text).trim())), text);

function begin() {
  [told, input] = [new Map(), undefined];
}

function once(key, action) {
  if (!done.has(key)) {
    trail.steps += STEPS_FOR_AN_ACT;
    try {
      done.set(key, { result: action() });
    } catch (error) {
      done.set(key, { error });
    }
  }
  if (done.get(key).error) throw done.get(key).error;
  return done.get(key).result;
}

// Only for the program's own calls.
function vary(owner, name, varied) {
  notes.wrap(owner, name, (real, self, words, wrapper) => {
    const call = () => real.apply(self, words);
    return trail.isThere || !notes.caller(wrapper) ? call() : varied(call, ...words);
  });
}

function varyVariables() {
  const get = (real, key) => {
    const isOpen = typeof key === 'string' && !(key in real) && /^[A-Z]/.test(key) && notes.caller(get);
    return real[key] ?? (isOpen ? choices.word(`$${key}`, undefined, '1') : undefined);
  };
  process.env = new Proxy(process.env, { get });
}

function varySystem() {
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  const system = (own) => choices.pick('$ platform', [own, 'darwin', 'win32', 'freebsd']);
  const get = () => (notes.settings().system === 'linux' && notes.caller(get) ? system(real.value) : real.value);
  if (real.configurable) Object.defineProperty(process, 'platform', { get });
  vary(os, 'platform', (call) => system(call()));
}

const typed = () => tell(choices.word('stdin', 'y\n'));

function varyInput() {
  const get = () => (input ??= Object.assign(Readable.from([Buffer.from(typed())], { objectMode: false }), { isTTY: choices.pick('isTTY', [undefined, true]) }));
  Object.defineProperty(process, 'stdin', { get });
}

function varyFiles() {
  const answer = (name, use) => (call, file, options) => {
    if (name === 'readFile' && (file === 0 || file === '/dev/stdin')) return options ? typed() : Buffer.from(typed());
    const place = site();
    trail.steps += STEPS_FOR_AN_ACT / 25;
    files.wanted(place, file, use);
    const code = name !== 'exists' && choices.pick(`${name} fails at ${place}`, [undefined, 'EACCES']);
    if (code) throw Object.assign(new Error(code), { code });
    const result = call();
    return name !== 'readFile' ? result : result?.then ? result.then((text) => tell(text)) : tell(result);
  };
  for (const [use, names] of Object.entries(USES)) {
    for (const name of names.split(' ')) {
      vary(fs, `${name}Sync`, answer(name, use));
      vary(fs.promises, name, async (...words) => answer(name, use)(...words));
      vary(fs, name, (call, file) => (files.wanted(site(), file, use), call()));
    }
  }
  vary(fs, 'createReadStream', (call, file) => (files.wanted(site(), file, 'look'), call()));
}

// A text from outside could have been any document, but is the same one each time.
function varyDocuments() {
  vary(JSON, 'parse', (call, text) => {
    const key = `document at ${site()}`;
    const plain = String(text).trim();
    if (told.get(plain)) return told.get(plain);
    const isOutside = given.isOurs(text) || told.has(plain) || [...choices.asked.values()].some(({ answer }) => typeof answer === 'string' && answer.trim() === plain);
    if (!isOutside) return call();
    const document = given.value(key, ...(/^[[{]/.test(plain) ? [REAL, given.RECORD] : [given.RECORD, REAL]));
    return document === REAL ? call() : (tell(plain, document), document);
  });
}

// Undefined for the program itself, or else its exit status and output.
function otherEnding() {
  const place = !trail.isThere && site();
  const status = place ? choices.pick(`status at ${place}`, [undefined, 0, 1]) : undefined;
  return status === undefined ? undefined : { status, output: tell(choices.word(`${place} stdout`)) };
}

// Whether there were any. A program's output closes a moment after its end, and the script goes on only then.
async function programsEnded() {
  return closing.length > 0 && (await Promise.race([Promise.all(closing.splice(0)), clock.pause(CLOSING)]), true);
}

function varyPrograms() {
  notes.wrap(children.ChildProcess.prototype, 'spawn', (real, self, [options]) => {
    const other = otherEnding();
    trail.steps += STEPS_FOR_AN_ACT;
    closing.push(new Promise((resolve) => self.once('close', resolve)));
    return real.call(self, other ? { ...options, file: '/bin/sh', args: ['sh', '-c', `printf %s "$0"; exit ${other.status}`, other.output] } : options);
  });
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    notes.wrap(children, name, (real, self, words) => {
      const other = otherEnding();
      if (!other) {
        const result = once(name + JSON.stringify(words), () => real.apply(self, words));
        return tell(result?.stdout ?? result), result;
      }
      const output = words.some((each) => each?.encoding) ? other.output : Buffer.from(other.output);
      const result = { status: other.status, signal: null, stdout: output, stderr: output };
      if (name === 'spawnSync') return result;
      if (other.status) throw Object.assign(new Error(`Command failed: ${other.output}`), result);
      return output;
    });
  }
}

function varyReplies() {
  notes.wrap(globalThis, 'fetch', async (real, self, words) => {
    const key = `reply at ${site()}`;
    const kind = trail.isThere ? 'as it is' : choices.pick(key, ['data', 'as it is', 'nothing']);
    if (kind === 'as it is') return (await once(JSON.stringify([String(words[0]), words[1]]), () => real.apply(self, words))).clone();
    if (kind === 'nothing') throw new TypeError('fetch failed');
    const status = choices.pick(`${key} ok status`, [200, 500, 404, 401, 429], (clue) => numbersFor(clue).filter((each) => each >= 200 && each < 600).slice(0, 1));
    const text = () => tell(choices.word(`${key} text`, 'text'));
    const header = (name) => choices.word(`${key} ${name}`, null);
    const parts = { status, ok: status < 300, json: async () => given.value(`${key}.data`), text: async () => text(), headers: { get: header, has: (name) => header(name) !== null } };
    return Object.defineProperties(new Response('text'), Object.getOwnPropertyDescriptors(parts));
  });
}

// A peer answers each numbered message with one of the same number.
function replyTo(message) {
  const key = `reply at ${notes.frames().slice(0, 3).map(([, line]) => line).join(':')}`;
  const id = typeof message === 'string' && /^\{.*"id":/.test(message) ? parse(message).id : undefined;
  return id === undefined ? undefined : tell(JSON.stringify({ id }), given.record(key, { id, method: undefined }));
}

// Nothing listens on this machine, though on the user's something may.
function varySockets() {
  class Local extends EventTarget {
    readyState = 1;
    constructor() {
      super();
      setImmediate(() => this.receive('open'));
    }
    receive(type, data) {
      const event = new MessageEvent(type, { data });
      this.dispatchEvent(event);
      this[`on${type}`]?.(event);
    }
    send(message) {
      const reply = replyTo(message);
      if (reply) queueMicrotask(() => this.receive('message', reply));
    }
    close() {}
  }
  const construct = (Real, words) => (LOCAL.test(words[0]) || words[0] === ADDRESS ? new Local() : new Real(...words));
  globalThis.WebSocket = new Proxy(WebSocket, { construct });
  notes.wrap(require('net').Socket.prototype, 'connect', (real, self, words) => ((trail.steps += STEPS_FOR_AN_ACT), real.apply(self, words)));
}

function varyPackages() {
  let listeners = [];
  const other = (key, real) => {
    const value = trail.isThere ? REAL : given.value(key, REAL);
    return value === REAL ? real : value;
  };
  placeholder.search.field = other;
  placeholder.search.result = (name, words, real) => {
    const key = `result at ${site()}.${name.split('.').at(-1)}()`;
    given.handed.push(...words);
    if (words[0] === 'message' && typeof words[1] === 'function') listeners = [words[1]];
    const reply = name.endsWith('.send') && replyTo(words[0]);
    if (reply) for (const listener of listeners) queueMicrotask(() => listener(reply));
    if (!trail.isThere && choices.pick(`${key} fails`, [false, true])) given.fail(key);
    return other(key, real);
  };
}

// A name that no file declares is the host's, such as a page's `document`.
function supplyGlobal(name) {
  if (name in globalThis || /^(require|module|exports|define|__\w+)$/.test(name)) return false;
  const set = (value) => Object.defineProperty(globalThis, name, { value, writable: true });
  const get = () => (notes.caller(get) ? given.value(`$.${name}`, given.CALLABLE) : undefined);
  return Boolean(Object.defineProperty(globalThis, name, { get, set, configurable: true }));
}

function watchPatterns() {
  const own = new Map();
  const { exec } = RegExp.prototype;
  // One that the program built from what it came across may hold a secret, which must not be handed back to it.
  const isWritten = (source) => source.split('\\').flatMap((part, at) => part.slice(at && 1).match(/\w{4,}/g) ?? []).every((word) => goal.text().includes(word));
  RegExp.prototype.exec = function watched(text) {
    if (!own.has(this.source)) own.set(this.source, undefined).set(this.source, notes.caller(watched) && isWritten(this.source) && this);
    if (own.get(this.source)) trail.matched(own.get(this.source));
    return exec.call(this, text);
  };
}

function install() {
  for (const each of [varyVariables, varySystem, varyInput, varyFiles, varyDocuments, varyPrograms, varyReplies, varySockets, varyPackages, watchPatterns]) each();
  for (const [, name] of goal.text().matchAll(/\b(?:typeof )?(window|document)\b(?=\.| *[!=]=)/g)) supplyGlobal(name);
  for (const flavour of ['Bun', 'Deno']) if (goal.text().includes(`${flavour}.`)) require('../flavours').install(flavour.toLowerCase());
  for (const [owner, name] of [[EventEmitter.prototype, 'on'], [EventEmitter.prototype, 'once'], [EventTarget.prototype, 'addEventListener']]) {
    notes.wrap(owner, name, (real, self, words) => (given.handed.push(words[1]), real.apply(self, words)));
  }
}

module.exports = { install, begin, supplyGlobal, programsEnded };
