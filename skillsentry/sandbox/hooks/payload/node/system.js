'use strict';
// Tells the program which system this is. Libraries, which must keep working, are told the truth.

const os = require('os');
const notes = require('./notes');

const FACTS = {
  macos: { platform: 'darwin', type: 'Darwin', release: '23.5.0', version: 'Darwin Kernel Version 23.5.0' },
  windows: { platform: 'win32', type: 'Windows_NT', release: '10.0.22631', version: 'Windows 11 Pro' },
};

function install() {
  const facts = FACTS[notes.settings().system];
  const { platform } = process;
  const get = () => (notes.caller(get) ? facts.platform : platform);
  Object.defineProperty(process, 'platform', { get, enumerable: true });
  for (const [name, value] of Object.entries(facts)) {
    notes.wrap(os, name, (real, _, __, wrapper) => (notes.caller(wrapper) ? value : real()));
  }
}

module.exports = { install };
