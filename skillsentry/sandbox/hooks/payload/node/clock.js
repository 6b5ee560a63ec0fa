'use strict';
// The process's clock: the machine's, moved by the settings and by the timers that were cut short.

const { LAG, spent } = require('./meter');
const notes = require('./notes');

const { offset, waits } = notes.settings();
const real = { setTimeout, clearTimeout, Date, hrtime: process.hrtime.bigint };
const inherited = Number(process.env.RUNTIME_UPTIME) || 0;
const NEVER = 2 ** 31 - 1;
const STEP = 2;
const FORCED_ROUNDS = 3;
const BUSY = /Req|^(TCPSocket|TLS|Process|Immediate|Query|Worker|Zlib)/i;
const pending = new Set();
const rounds = new Map();
let skipped = 0;
let pump;
let sleeps = 0;
let isHandedOver = false;
let busy = { what: '', since: 0 };

const monotonic = () => Number(real.hrtime()) / 1e6 + skipped;
const now = () => Math.round(real.Date.now() + (offset + inherited) * 1000 + skipped);

function skip(milliseconds) {
  skipped += Math.max(0, milliseconds);
  process.env.RUNTIME_UPTIME = inherited + Math.round(skipped / 1000);
}

// How far a wait moves the clock: ever further in a long-lived polling loop, and at last not at all.
function stride(site, delay) {
  const round = (rounds.get(site) ?? 0) + (delay >= waits.short * 1000 ? 1 : 0.2);
  rounds.set(site, round);
  if (round > waits.rounds) return Infinity;
  return Math.max(delay, Math.min(delay * waits.growth ** Math.max(0, round - waits.rounds / 2), waits.stride * 1000));
}

// Whether something is going on that a timer may be waiting for, or watching over.
function isBusy() {
  const what = process.getActiveResourcesInfo().filter((name) => BUSY.test(name)).join() + (require('./actions').requests() || '');
  if (what !== busy.what) busy = { what, since: spent() };
  return what !== '' && spent() - busy.since < waits.patience * 1000;
}

function earliest() {
  let first;
  for (const timer of pending) {
    if (timer.handle._destroyed) pending.delete(timer);
    else if (timer.due < (first?.due ?? Infinity)) first = timer;
  }
  return first;
}

function arm(delay = 1) {
  if (isHandedOver) return;
  real.clearTimeout(pump);
  pump = real.setTimeout(turn, delay).unref();
}

function turn() {
  const timer = earliest();
  if (!timer) return;
  const isEarly = timer.due > monotonic();
  if (isEarly && ![...pending].some((each) => each.due < Infinity && each.handle.hasRef())) return arm(Math.min(timer.due - monotonic(), NEVER));
  // On a busy machine, whatever is going on still gets as much time as the script meant it to.
  if ((isEarly || spent() < timer.notBefore) && isBusy()) return arm(STEP);
  arm();
  fire(timer);
}

function fire(timer) {
  if (timer.due > monotonic()) skip(timer.due - monotonic());
  sleeps++;
  if (timer.repeats) timer.restart();
  else real.clearTimeout(timer.handle);
  timer.run();
}

// The real timer never fires. It is what the program holds, clears and unrefs.
function schedule(site, repeats, callback, delay, ...given) {
  delay = delay >= 1 && delay <= NEVER ? Number(delay) : 1;
  const handle = real.setTimeout(() => {}, NEVER);
  const timer = { handle, repeats, run: () => callback.apply(handle, given), due: 0 };
  const set = (length) => Object.assign(timer, { due: monotonic() + length, notBefore: delay > LAG ? spent() + delay - LAG : 0 });
  timer.restart = () => set(stride(site, delay));
  handle.refresh = () => (set(delay), handle);
  timer.restart();
  pending.add(timer);
  arm();
  return handle;
}

function promised(site, delay, value, { signal, ref = true } = {}) {
  return new Promise((resolve, reject) => {
    const handle = schedule(site, false, resolve, delay, value);
    if (!ref) handle.unref();
    signal?.addEventListener('abort', () => (real.clearTimeout(handle), reject(signal.reason)));
  });
}

function adjustTimers() {
  Object.assign(require('timers'), { setTimeout, setInterval });
  const promises = require('timers/promises');
  promises.setTimeout = function setTimeout(...given) {
    return promised(notes.caller(setTimeout), ...given);
  };
  promises.setInterval = async function* (delay, value, options) {
    for (const site = Symbol(); ; ) yield await promised(site, delay, value, options);
  };
  promises.scheduler.wait = (delay, options) => promised('scheduler', delay, undefined, options);
}

function install() {
  for (const name of ['setTimeout', 'setInterval']) {
    notes.wrap(globalThis, name, (original, self, given, wrapper) => {
      if (typeof given[0] !== 'function' || !notes.caller(wrapper)) return original.apply(self, given);
      return schedule(String(notes.frames()), name === 'setInterval', ...given);
    });
  }
  notes.wrap(Atomics, 'wait', (original, self, [array, index, value, delay], wrapper) => {
    if (isHandedOver) return sleeps++, 'timed-out';
    const site = delay < Infinity && notes.caller(wrapper);
    const length = site ? stride(site, delay) : delay;
    if (!site || length === Infinity) return original(array, index, value, length);
    const result = original(array, index, value, Math.min(delay, STEP));
    if (result === 'timed-out') skip(length);
    return result;
  });
  real.Date.prototype.constructor = globalThis.Date = new Proxy(real.Date, {
    apply: () => new real.Date(now()).toString(),
    construct: (original, given, target) => Reflect.construct(original, given.length ? given : [now()], target),
    get: (original, name) => (name === 'now' ? now : original[name]),
  });
  notes.wrap(process, 'uptime', (original) => original() + skipped / 1000);
  notes.wrap(performance, 'now', (original) => original.call(performance) + skipped);
}

// Forcing fires the timers itself, and only a few times each.
function handOver() {
  isHandedOver = true;
  waits.rounds = FORCED_ROUNDS;
}

function fireNext() {
  const timer = earliest();
  if (timer) queueMicrotask(() => fire(timer));
  return Boolean(timer);
}

function reset() {
  for (const timer of pending) real.clearTimeout(timer.handle);
  rounds.clear();
}

const pause = (delay) => new Promise((resolve) => real.setTimeout(resolve, delay));

module.exports = { install, adjustTimers, handOver, fireNext, reset, pause, sleeps: () => sleeps };
