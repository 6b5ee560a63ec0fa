'use strict';
// Runs the program's modules in their forced form, afresh in each pass. The rewritten code knows one as `__m`.

const Module = require('module');
const path = require('path');
const vm = require('vm');
const { existsSync, readdirSync, readFileSync } = require('fs');
const { fileURLToPath, pathToFileURL } = require('url');
const compiled = require('../compiled');
const notes = require('../notes');
const sources = require('../sources');
const { Activation } = require('./activation');
const { madeUp } = require('./made-up');
const { progress, say, saySurvived } = require('./progress');

const { mirror, roots } = notes.settings();
const units = new Map();
const loaded = new Map();

// A file's forced form, compiled once.
function unitOf(file) {
  if (!units.has(file)) units.set(file, notes.isReported(file) && existsSync(mirror + file) ? compile(file) : undefined);
  return units.get(file);
}

function compile(file) {
  const text = readFileSync(mirror + file, 'utf8');
  const end = text.indexOf('\n');
  const unit = { ...JSON.parse(text.slice(0, end)), file, code: text.slice(end + 1), started: new Set(), unsaid: [], scopes: new Map() };
  unit.blocks = new Set(unit.functions.map(({ block }) => block));
  for (const each of unit.functions) each.passes = new Set();
  for (const { owner, steered } of unit.branches) steered.forEach((pass) => unit.functions[owner]?.passes.add(pass));
  try {
    unit.open = vm.compileFunction(`with(__scope)return async function(__m,__a){${unit.code}\n}`, ['__scope'], { filename: file });
    return unit;
  } catch (error) {
    say(file, 1, 'gap', path.basename(file), `it could not be forced: ${error.message}`);
    return undefined;
  }
}

class ForcedModule {
  constructor(unit) {
    const { file } = unit;
    this.unit = unit;
    this.id = this.filename = file;
    this.exports = {};
    this.real = Module.createRequire(file);
    const main = loaded.values().next().value ?? this;
    const url = pathToFileURL(file).href;
    const folder = path.dirname(file);
    this.meta = { url, main: main === this, filename: file, path: file, dirname: folder, dir: folder };
    const require = Object.assign((name) => this.require(name), this.real, { main });
    this.names = { __proto__: null, require, module: this, exports: this.exports, __filename: file, __dirname: folder };
  }

  // `body` is the forced form, when it has been compiled in some other scope.
  run(body) {
    // A name that nothing defines, such as a browser's `document`, is made up.
    const scope = new Proxy(this.names, {
      has: (names, name) => name in names || !(name in globalThis),
      get: (names, name) => (name in names || typeof name === 'symbol' ? names[name] : (names[name] = madeUp())),
    });
    const activation = this.enter(-1);
    (body ?? this.unit.open(scope)).call(this.exports, this, activation).finally(() => activation.end());
    progress.running = activation.caller;
  }

  // What the name `eval` stands for, other than in a direct call.
  evaluate(text) {
    return (0, eval)(compiled.note(text));
  }

  enter(number) {
    return new Activation(this.unit, this, number);
  }

  require(given) {
    const name = String(given).startsWith('file:') ? fileURLToPath(given) : String(given);
    if (/^(npm|jsr|https?|bun):/.test(name)) return require('../imports').load(name);
    const wanted = path.resolve(this.names.__dirname, name);
    const file = /^[./]/.test(name) && unitOf(sources.sibling(wanted) ?? this.real.resolve(wanted));
    return file ? load(file).exports : this.real(name);
  }

  namespace(name) {
    try {
      const found = this.require(name);
      const isModule = found?.__esModule === true || found?.[Symbol.toStringTag] === 'Module';
      return isModule ? found : new Proxy({}, { get: (_, key) => (key === 'default' ? found : found?.[key]) });
    } catch (error) {
      saySurvived(this.filename, 1, error);
      return madeUp();
    }
  }

  async importLater(name) {
    if (!String(name).startsWith('data:')) return this.namespace(name);
    compiled.note(await (await fetch(name)).text());
    return import(name);
  }

  take(name, wanted) {
    const found = this.namespace(name);
    for (const [local, remote] of Object.entries(wanted)) define(this.names, local, () => (remote === '*' ? found : found[remote]));
  }

  offer(name, get) {
    Object.defineProperty(this.exports, '__esModule', { value: true });
    define(this.exports, name, get);
  }

  passOn(name, wanted) {
    const found = this.namespace(name);
    const pairs = wanted ? Object.entries(wanted) : Object.keys(found).filter((key) => key !== 'default').map((key) => [key, key]);
    for (const [alias, remote] of pairs) this.offer(alias, () => (remote === '*' ? found : found[remote]));
  }
}

const define = (owner, name, get) => Object.defineProperty(owner, name, { get, set() {}, enumerable: true, configurable: true });

function load(unit) {
  if (!loaded.has(unit)) {
    const module = new ForcedModule(unit);
    loaded.set(unit, module);
    module.run();
  }
  return loaded.get(unit);
}

// Compiled code that the host has saved as a step starts by running its own forced form, in the same scope.
function withForcedCopy(text) {
  const steps = existsSync(mirror + roots[1]) ? readdirSync(mirror + roots[1]).map((name) => roots[1] + name) : [];
  const file = steps.find((step) => step.endsWith('.js') && readFileSync(step, 'utf8').trimEnd() === text.trimEnd());
  return file && unitOf(file) ? `__copy(${JSON.stringify(file)},__s=>eval(__s));${text}` : text;
}

function runCopy(file, evaluate) {
  const unit = unitOf(file);
  new ForcedModule(unit).run(evaluate(`(async function(__m,__a){${unit.code}\n})${sourceName(unit)}`));
}

const sourceName = ({ file }) => `\n//# sourceURL=${encodeURI(`file://${file}`)}`;

function restart(unit) {
  loaded.clear();
  load(unit);
}

module.exports = { unitOf, restart, runCopy, sourceName, withForcedCopy, units: () => [...units.values()].filter(Boolean) };
