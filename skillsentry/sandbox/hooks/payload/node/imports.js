'use strict';
// Supplies a package that is not installed: a small working version if there is one, else a placeholder.

const notes = require('./notes');
const placeholder = require('./placeholder');

const LIBRARIES = {
  clients: ['axios', 'got', 'ky', 'superagent', 'request', 'request-promise', 'undici', 'ws', 'node-fetch', 'cross-fetch', 'isomorphic-fetch'],
  helpers: ['dotenv', 'dotenv/config', 'fs-extra', 'execa', 'minimist', 'commander', 'chalk', 'bun'],
  mcp: ['@modelcontextprotocol/sdk/server/index.js'],
  yaml: ['yaml', 'js-yaml'],
};
const supplied = new Map();

function build(name) {
  const alias = notes.settings('known').node_aliases[name];
  if (alias) return require(alias);
  const file = Object.keys(LIBRARIES).find((key) => LIBRARIES[key].includes(name));
  if (!file) return placeholder.make(name);
  const library = require(`./libraries/${file}`)[name]();
  return new Proxy(library, {
    get(real, key, whole) {
      if (key in real || typeof key === 'symbol' || key === 'then' || key === '__esModule') return real[key];
      return key === 'default' ? whole : placeholder.make(`${name}.${key}`);
    },
  });
}

function load(specifier) {
  const name = specifier.replace(/^(npm|jsr):/, '').replace(/(?<=.)@[\d^~][^/]*/, '');
  if (!supplied.has(name)) {
    notes.note('import', name);
    if (/^https?:/.test(specifier)) require('./transport').request('import', 'GET', specifier).catch(() => {});
    supplied.set(name, build(name));
  }
  return supplied.get(name);
}

module.exports = { load };
