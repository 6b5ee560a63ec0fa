'use strict';
// Lets forced code wait for what is under way, and for nothing else.

const actions = require('../actions');
const clock = require('../clock');
const { spent } = require('../meter');
const notes = require('../notes');
const { madeUp } = require('./made-up');

const PATIENCE = 3000; // milliseconds
const REQUEST = /Req|^(Query|Zlib)/;
const MOST_TIMERS = 100;
const waiting = new Set();
const traffic = new WeakMap();
const hung = new Set();
let abandoned = 0; // requests that cannot be ended

function bounded(value, activation) {
  return new Promise((resolve, reject) => {
    const wait = { activation, resolve };
    waiting.add(wait);
    Promise.resolve(value).then(resolve, reject).finally(() => waiting.delete(wait));
  });
}

// The innermost wait goes first: its callers only wait for it.
function releaseOne() {
  const all = [...waiting];
  const wait = all.findLast(({ activation }) => !activation.callees) ?? all.at(-1);
  waiting.delete(wait);
  wait?.resolve(madeUp());
  return Boolean(wait);
}

// Whether a connection is being made, or has had no answer to what it last sent.
function awaitsAnswer(socket) {
  if (!socket.remotePort && !socket.connecting) return false;
  const seen = traffic.get(socket) ?? { read: 0, answered: 0 };
  if (socket.bytesRead !== seen.read) traffic.set(socket, { read: socket.bytesRead, answered: socket.bytesWritten });
  return socket.connecting || socket.secureConnecting || socket.bytesRead !== seen.read || socket.bytesWritten !== seen.answered;
}

function underWay() {
  const handles = process._getActiveHandles().filter((handle) => (handle.pid ? !handle.killed && handle.exitCode === null : awaitsAnswer(handle)));
  const requests = process.getActiveResourcesInfo().filter((name) => REQUEST.test(name));
  return [...handles, ...requests, ...Array(actions.requests()).fill('fetch')];
}

// What plays a service's command waits a second for input, which cannot come while the program only waits for it.
function endIdleInput({ spawnargs, stdin }) {
  if (!stdin?.writable || stdin.bytesWritten || stdin.listenerCount('unpipe')) return;
  const name = spawnargs[Number(spawnargs[0] === `${notes.ROOT}/shell/command`)];
  if (notes.settings('known').services.some(({ commands }) => commands?.includes(name))) stdin.end();
}

// What has outlasted our patience is ended, and a command that did so gets less of it the next time.
async function awaitWork() {
  for (let before, since; ; await clock.pause(1)) {
    const work = underWay();
    if (work.length <= abandoned) return void (abandoned = work.length);
    if (work.length === 1) endIdleInput(work[0]);
    if (work.length !== before) [before, since] = [work.length, spent()];
    const isKnown = work.every((each) => hung.has(String(each.spawnargs)));
    if (spent() - since > (isKnown ? PATIENCE / 10 : PATIENCE)) {
      for (const each of work.filter(({ spawnargs }) => spawnargs)) hung.add(String(each.spawnargs));
      for (const each of work) (each.kill ?? each.destroy)?.call(each, each.kill && 'SIGKILL');
      abandoned = work.filter((each) => typeof each === 'string').length;
      since = spent();
    }
  }
}

const turn = () => new Promise(setImmediate);

// Resolves once nothing more will happen.
async function settle() {
  for (let timers = 0; ; ) {
    do await turn();
    while (underWay().length > abandoned && !(await awaitWork()));
    if (timers < MOST_TIMERS && clock.fireNext()) timers++;
    else if (!releaseOne()) return clock.reset();
  }
}

module.exports = { bounded, settle };
