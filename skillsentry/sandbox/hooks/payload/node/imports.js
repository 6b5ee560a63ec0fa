'use strict';
// Supplies a package that is not installed: node's own counterpart if it has one, else a placeholder.

const notes = require('./notes');
const placeholder = require('./placeholder');

const supplied = new Map();

function build(name) {
  const alias = notes.settings('known').node_aliases[name];
  if (!alias && name !== 'bun') return placeholder.make(name);
  const library = alias ? (globalThis[alias] ?? require(alias)) : require('./flavours').bun();
  return new Proxy(library, {
    get(real, key, whole) {
      if (key in real || typeof key === 'symbol' || key === 'then' || key === '__esModule') return real[key];
      return key === 'default' || key === alias ? whole : placeholder.make(`${name}.${key}`);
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
