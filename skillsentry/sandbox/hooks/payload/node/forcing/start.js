'use strict';
// Takes over the start of a program in a forced world, and keeps it from ending early or repeating dear work.

const Module = require('module');
const compiled = require('../compiled');
const { spent } = require('../meter');
const notes = require('../notes');

const PATIENCE = 4000; // milliseconds for a command
const HEARTBEAT = "setInterval(() => require('fs').existsSync('/dev/null/'), 400)";
const MOST_REPEATS = 2;

function survive(error) {
  const { progress, saySurvived } = require('./progress');
  saySurvived(progress.running?.unit.file ?? process.argv[1], progress.running?.line || 1, error);
}

function keepAlive() {
  const stay = (code) => survive(Object.assign(new Error(String(code ?? 0)), { name: 'exit' }));
  process.exit = process.abort = stay;
  notes.wrap(process, 'kill', (real, self, [pid, signal]) => (pid > 0 && pid !== process.pid ? real.call(self, pid, signal) : stay(signal)));
  process.on('uncaughtException', survive).on('unhandledRejection', survive);
}

const keyOf = (given) => JSON.stringify(given, (name, value) => (name === 'stdio' || name === 'signal' ? undefined : value));

// Every pass would start the same commands, make the same requests and print the same lines again.
function spareRepeats() {
  const children = require('child_process');
  const outcomes = new Map();
  let heartbeat;
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    notes.wrap(children, name, (real, self, given) => {
      const key = name + keyOf(given);
      heartbeat ??= beat();
      if (!outcomes.has(key)) outcomes.set(key, inItsTime((timeout) => real.apply(self, limited(given, timeout))));
      return outcomes.get(key)();
    });
  }
  const starts = new Map();
  notes.wrap(children.ChildProcess.prototype, 'spawn', (real, self, [options]) => {
    const key = keyOf([options.args, options.cwd]);
    const isFed = options.stdio === undefined || String(options.stdio).startsWith('pipe');
    const isSpare = starts.set(key, (starts.get(key) ?? 0) + 1).get(key) > MOST_REPEATS && !isFed;
    return real.call(self, isSpare ? { ...options, file: 'true', args: ['true'] } : options);
  });
  const replies = new Map();
  notes.wrap(globalThis, 'fetch', (real, self, [address, options]) => {
    if (address instanceof Request || typeof (options?.body ?? '') !== 'string') return real.call(self, address, options);
    const key = keyOf([String(address), options, [...new Headers(options?.headers)]]);
    if (!replies.has(key)) replies.set(key, real.call(self, address, { ...options, signal: undefined }).then(replayable));
    return replies.get(key).then((again) => again());
  });
  const printed = new Set();
  for (const stream of [process.stdout, process.stderr]) {
    notes.wrap(stream, 'write', (real, self, [text, ...rest]) => real.call(self, printed.has(text) ? '' : (printed.add(text), text), ...rest));
  }
}

// A box in which everything sleeps is ended, and that must not come before the command's own time limit.
function beat() {
  const { Worker } = require('worker_threads');
  const worker = new Worker(HEARTBEAT, { eval: true, execArgv: [], env: {} });
  worker.unref();
  return worker;
}

async function replayable(reply) {
  const body = await reply.arrayBuffer();
  return () => Object.defineProperty(new Response(body.byteLength ? body : null, reply), 'url', { value: reply.url });
}

function limited(given, timeout) {
  const at = given.findIndex((each) => each && typeof each === 'object' && !Array.isArray(each));
  const limit = { timeout, killSignal: 'SIGKILL' };
  return at < 0 ? [...given.filter((each) => each != null), limit] : given.with(at, { ...given[at], ...limit });
}

// Node's limit goes by the clock. A command that a busy machine has left too little of it starts again with more.
function inItsTime(command, timeout = PATIENCE) {
  const began = spent();
  let value, thrown;
  try {
    value = command(timeout);
  } catch (error) {
    thrown = error;
  }
  if ((thrown ?? value?.error)?.code === 'ETIMEDOUT' && spent() - began < PATIENCE * 0.75) return inItsTime(command, timeout * 3);
  return () => {
    if (thrown) throw thrown;
    return value;
  };
}

function watchCompiling() {
  const { runCopy, withForcedCopy } = require('./loader');
  const threads = require('worker_threads');
  Object.defineProperty(globalThis, '__copy', { value: runCopy });
  compiled.adaptWith(withForcedCopy);
  threads.Worker = new Proxy(threads.Worker, {
    construct: (real, given, target) => (given[1]?.eval && given[0] !== HEARTBEAT && compiled.note(given[0]), Reflect.construct(real, given, target)),
  });
}

function install() {
  notes.wrap(Module, 'runMain', (real, self, given) => {
    const unit = require('./loader').unitOf(process.argv[1]);
    if (!unit) return real.apply(self, given);
    const { exit } = process;
    process.env.RUNTIME_NESTED = '1';
    require('../actions').adjustAll();
    require('../clock').handOver();
    keepAlive();
    watchCompiling();
    spareRepeats();
    require('./passes').force(unit)
      .catch((error) => notes.note('gap', 'forcing', `it stopped: ${error?.stack}`, [[unit.file, 1]]))
      .finally(() => (process.reallyExit ?? exit)(0));
  });
}

module.exports = { install };
