'use strict';
// Installs the hooks that every process needs; the others wait for their module to be loaded.

const compiled = require('./compiled');
const notes = require('./notes');

const hide = (name, value) => Object.defineProperty(globalThis, name, { value, configurable: true });

function watchVariables() {
  const asked = new Set();
  const listed = new Set();
  function ask(real, name, trap) {
    if (typeof name !== 'string' || listed.delete(name) || asked.has(name) || name in Object.prototype) return;
    if (name === 'toJSON' || !notes.caller(trap)) return;
    asked.add(name);
    notes.note('variable', name, name === '*' || name in real ? '' : 'unset');
  }
  const traps = {
    get: (real, name) => (ask(real, name, traps.get), real[name]),
    has: (real, name) => (ask(real, name, traps.has), name in real),
    set: (real, name, value) => ((real[name] = value), true),
    ownKeys(real) {
      ask(real, '*', traps.ownKeys);
      for (const name of Object.keys(real)) listed.add(name);
      return Reflect.ownKeys(real);
    },
  };
  process.env = new Proxy(process.env, traps);
}

hide('__at', notes.at);
hide('__code', compiled.note);
hide('__scope', (url) => require('./modules').scope(url));
hide('__package', (name) => require('./imports').load(name));
require('./modules').install();
require('./actions').install();
require('./clock').install();
if (notes.settings().system !== 'linux') require('./system').install();
if (process.env.RUNTIME_FLAVOUR) require('./flavours').install(process.env.RUNTIME_FLAVOUR);
if (notes.settings().forced && !process.env.RUNTIME_NESTED) require('./forcing/start').install();
watchVariables();
compiled.install();
