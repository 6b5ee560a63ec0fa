'use strict';
// Notes the program's stack before it touches a file, the network or another process.

const fs = require('fs');
const notes = require('./notes');

const { existsSync } = fs;
const FILE_FUNCTIONS = `access appendFile chmod chown copyFile cp exists link lstat mkdir mkdtemp open opendir readdir
  readFile readlink realpath rename rm rmdir stat symlink truncate unlink utimes writeFile createReadStream
  createWriteStream`.split(/\s+/);
const adjusted = new Set();
const PLACE = Symbol('place');
let requests = 0; // calls of fetch that have no reply yet
let context; // carries a request's stack to the connection that is made for it later

function announce(owner, names) {
  for (const name of names) {
    notes.wrap(owner, name, (real, self, given) => {
      const found = notes.frames();
      notes.stack(found.length ? found : context?.getStore());
      return real.apply(self, given);
    });
  }
}

function carry(owner, names, first = () => {}) {
  for (const name of names) {
    notes.wrap(owner, name, (real, self, given) => {
      first();
      context ??= new (require('async_hooks').AsyncLocalStorage)();
      const found = notes.stack();
      return found.length ? context.run(found, () => real.apply(self, given)) : real.apply(self, given);
    });
  }
}

function isMissing(name, env) {
  if (typeof name !== 'string' || /[/ ]|^$/.test(name) || notes.settings().absent.includes(name)) return false;
  return !(env.PATH ?? '/usr/bin:/bin').split(':').some((folder) => existsSync(`${folder}/${name}`));
}

function beforeSpawn(real, self, given) {
  notes.stack();
  const at = given.findIndex((each) => each && typeof each === 'object' && !Array.isArray(each));
  const options = given[at] ?? {};
  const { RUNTIME_UPTIME, RUNTIME_NESTED } = process.env;
  if (options.env) given[at] = { ...options, env: { ...notes.settings().variables, RUNTIME_UPTIME, RUNTIME_NESTED, ...options.env } };
  if (!/^(exec|execSync|fork)$/.test(real.name) && !options.shell && isMissing(given[0], options.env ?? process.env)) {
    const [name, ...rest] = given;
    given = [`${notes.ROOT}/shell/command`, [name, ...(Array.isArray(rest[0]) ? rest.shift() : [])], ...rest];
  }
  return real.apply(self, given);
}

const adjusters = {
  'fs/promises': () => announce(fs.promises, FILE_FUNCTIONS),
  child_process() {
    const children = require('child_process');
    const custom = Symbol.for('nodejs.util.promisify.custom');
    const promised = children.execFile[custom];
    for (const name of ['spawn', 'spawnSync', 'execFile', 'execFileSync', 'execSync', 'fork']) notes.wrap(children, name, beforeSpawn);
    const { execFile } = children;
    children.execFile = Object.assign((...given) => execFile(...given), { [custom]: (...given) => beforeSpawn(promised, children, given) });
  },
  net() {
    const { prototype } = require('net').Socket;
    carry(prototype, ['connect']);
    notes.wrap(prototype, '_writeGeneric', (real, socket, given) => {
      if (socket._host !== null || socket.remotePort) {
        const found = notes.frames();
        socket[PLACE] = found.length ? found : (context?.getStore() ?? socket[PLACE]);
        notes.stack(socket[PLACE]);
      }
      return real.apply(socket, given);
    });
    adjust('dns');
  },
  tls: () => adjust('net'),
  http: () => (adjust('net'), carry(require('http'), ['request', 'get'])),
  https: () => (adjust('net'), carry(require('https'), ['request', 'get'])),
  http2: () => adjust('net'),
  dgram: () => announce(require('dgram').Socket.prototype, ['send', 'connect']),
  dns() {
    const dns = require('dns');
    for (const owner of [dns, dns.promises, dns.Resolver.prototype]) {
      announce(owner, Object.keys(owner).filter((name) => /^(lookup|resolve)/.test(name)));
    }
  },
  'dns/promises': () => adjust('dns'),
  timers: () => require('./clock').adjustTimers(),
  'timers/promises': () => adjust('timers'),
};

function adjust(name) {
  if (adjusted.has(name) || typeof adjusters[name] !== 'function') return;
  adjusted.add(name);
  adjusters[name]();
}

function install() {
  announce(fs, FILE_FUNCTIONS.flatMap((name) => [name, name + 'Sync']));
  announce(process, ['chdir']);
  const { get } = Object.getOwnPropertyDescriptor(fs, 'promises');
  Object.defineProperty(fs, 'promises', { get: () => (adjust('fs/promises'), get.call(fs)) });
  carry(globalThis, ['fetch'], () => adjust('net'));
  notes.wrap(globalThis, 'fetch', (real, self, given) => {
    requests++;
    return real.apply(self, given).finally(() => requests--);
  });
}

// An ES module's imports are not seen in time to adjust them one by one.
function adjustAll() {
  for (const name of ['fs/promises', 'child_process', 'net', 'dgram', 'timers']) adjust(name);
}

module.exports = { install, adjust, adjustAll, requests: () => requests };
