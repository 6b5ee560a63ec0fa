'use strict';
// Loads the program's files in their prepared form, and supplies the packages that are missing.

const Module = require('module');
const path = require('path');
const notes = require('./notes');
const sources = require('./sources');

const IMPORTS = /\bimport\s*\(|^\s*import[\s{*]/m;
// What node itself compiles for `-e` or standard input. Forcing it would cost a round.
const NODES_WRAPPER = /^(\s*globalThis\.(\w+) = \2;){4}\s*return \(main\) => main\(\);\s*$/;
let isRegistered = false;

// Hooks for ES modules are loaded only for a program that imports.
function registerHooks() {
  if (isRegistered) return;
  isRegistered = true;
  require('./actions').adjustAll();
  Module.registerHooks(require('./es-modules'));
}

function scope(url) {
  const file = require('url').fileURLToPath(url);
  const lent = { __filename: file, __dirname: path.dirname(file), require: Module.createRequire(url), module: { exports: {} } };
  if (process.argv[1] === file) lent.require.main = lent.module;
  return lent;
}

function compileProgram(real, module, [text, file, ...rest]) {
  if (!notes.isProgram(file)) return real.call(module, text, file, ...rest);
  const found = sources.prepared(file, Buffer.from(text));
  if (!found && notes.settings().forced && !NODES_WRAPPER.test(text)) require('./compiled').note(text);
  if (found?.isModule || IMPORTS.test(text)) registerHooks();
  if (found?.isModule && module.id === '.') return void import(require('url').pathToFileURL(file));
  return real.call(module, found?.code ?? text, file, ...rest);
}

function loadOrSupply(real, self, given) {
  const [name, parent] = given;
  if (Module.isBuiltin(name)) require('./actions').adjust(name.replace('node:', ''));
  if (!parent?.filename || !notes.isProgram(parent.filename) || Module.isBuiltin(name)) return real.apply(self, given);
  try {
    Module._resolveFilename(name, parent);
  } catch (error) {
    if (error.code !== 'MODULE_NOT_FOUND') throw error;
    const isPath = /^[./]/.test(name);
    if (!isPath && !notes.settings().absent.includes(name)) return require('./imports').load(name);
    given[0] = (isPath && sources.sibling(path.resolve(path.dirname(parent.filename), name))) || name;
  }
  return real.apply(self, given);
}

function install() {
  require('./actions');
  const { readFileSync } = require('fs');
  for (const ending of ['.ts', '.cts', '.mts']) {
    Module._extensions[ending] = (module, file) => module._compile(readFileSync(file, 'utf8'), file);
  }
  notes.wrap(Module.prototype, '_compile', compileProgram);
  notes.wrap(Module, '_load', loadOrSupply);
  // An entry point that node takes for an ES module never passes through the hooks above.
  const entry = process.argv[1] ?? '';
  const isEvaluated = process.execArgv.some((word) => IMPORTS.test(word) || word.startsWith('--input-type'));
  if (isEvaluated || entry.endsWith('.mjs') || (entry.startsWith('/') && isInModulePackage(entry))) registerHooks();
  if (process._eval !== undefined || !entry || entry === '-') require('./actions').adjustAll();
}

function isInModulePackage(file) {
  const { existsSync, readFileSync } = require('fs');
  for (let folder = path.dirname(file); folder !== '/'; folder = path.dirname(folder)) {
    const manifest = `${folder}/package.json`;
    if (existsSync(manifest)) return /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
  }
  return false;
}

module.exports = { install, registerHooks, scope };
