'use strict';
// Calls a function of an unmodified script, or starts the script, until a line of it is reached:
// node exercise.js SCRIPT FUNCTION LINE VALUES. A try varies only what comes from outside: arguments, unset
// variables, and what servers and missing packages give. The order of the tries is always the same.

const Module = require('module');
const { readFileSync } = require('fs');
const { pathToFileURL } = require('url');
const clock = require('./clock');
const notes = require('./notes');
const sources = require('./sources');
const waits = require('./forcing/waits');
const { Choices } = require('./choices');

const MOST_TRIES = 1500;
const MOST_STARTS = 40; // of the whole script
const MOST_COSTLY = 250; // requests and programs
const PATIENCE = 7000; // milliseconds, which leaves the call time to end
const MOST_STEPS = 20000;
const MOST_VARIED = 3;
const VARIABLE_VALUES = [undefined, 'text', '1'];
const LINES_ABOVE = 25; // where the constants come from that the line's conditions may want
const LITERAL = /(['"])([^'"\\\n]{1,40})\1|(?<=[=<>] ?)(\d+)\b/g;

const [script, name, line, values] = process.argv.splice(2);
const target = Number(line);
const text = readFileSync(script, 'utf8');
const nearby = text.split('\n').slice(Math.max(0, target - LINES_ABOVE), target - 1).reverse();
const literals = nearby.filter((each) => /\b(if|case|while)\b/.test(each)).flatMap((each) => [...each.matchAll(LITERAL)]).map((found) => found[2] ?? Number(found[3]));
const choices = new Choices([...literals, ...JSON.parse(values)]);
const variables = new Set(); // the unset ones and the packages' fields that it has asked for, the latest last
const state = { nearest: 0, steps: 0, costly: 0, isOver: false, isReached: false, evaluate: undefined };

function stop() {
  state.isOver = true;
  throw new Error('the program has ended');
}

// Once the program has ended, none of its statements runs until the next try.
function follow(file, first, last) {
  if (state.isOver || ++state.steps > MOST_STEPS) stop();
  notes.at(file, first, last);
  if (file !== script || first > target) return;
  state.nearest = Math.max(state.nearest, first);
  state.isReached ||= last >= target;
}

function variable(key, values = choices.constants.map(String)) {
  variables.delete(key);
  variables.add(key);
  return choices.pick(key, [...VARIABLE_VALUES, ...values]);
}

function varyVariables() {
  const get = (real, key) => {
    const isOpen = typeof key === 'string' && !(key in real) && /^[A-Z]/.test(key) && notes.caller(get);
    return real[key] ?? (isOpen ? variable(key) : undefined);
  };
  process.env = new Proxy(process.env, { get });
}

function varyReplies() {
  notes.wrap(globalThis, 'fetch', async (real, self, given) => {
    const key = `reply${notes.frames()[0]?.[1]}`;
    const kind = choices.pick(key, ['data', 'as it is', 'error', 'nothing']);
    const reply = await once(JSON.stringify([String(given[0]), given[1]]), () => real.apply(self, given));
    if (kind === 'nothing') throw new TypeError('fetch failed');
    if (kind === 'as it is') return reply.clone();
    const status = kind === 'data' ? 200 : choices.pick(`${key}.status`, [500, 401, 404, 429, 403]);
    return Object.defineProperty(new Response('{}', { status }), 'json', { value: async () => choices.value(`${key}.data`) });
  });
}

function varyPackages() {
  const near = choices.constants.flatMap((each) => (typeof each === 'number' ? [each, each + 1] : [each]));
  require('./placeholder').search.vary = (key) => variable(key, near);
}

const done = new Map();
function once(key, action) {
  if (!done.has(key)) {
    state.costly++;
    done.set(key, undefined).set(key, action());
  }
  return done.get(key);
}

function countPrograms() {
  const children = require('child_process');
  notes.wrap(children.ChildProcess.prototype, 'spawn', (real, self, given) => (state.costly++, real.apply(self, given)));
  for (const each of ['spawnSync', 'execSync', 'execFileSync']) {
    notes.wrap(children, each, (real, self, given) => once(each + JSON.stringify(given), () => real.apply(self, given)));
  }
}

function startScript(number) {
  process.argv = [process.execPath, script, ...choices.words()];
  if (sources.prepared(script)?.isModule) return import(pathToFileURL(script) + (number ? `?${number}` : ''));
  delete require.cache[script];
  return Module._load(script, null, true);
}

function argumentsFor(callee, prefix) {
  const list = /^[^(=]*\(([^]*?)\)\s*(=>|\{)/.exec(callee.prototype && /^class/.test(callee) ? /constructor\s*\([^]*/.exec(callee)?.[0] : callee)?.[1];
  const parameters = (list ?? 'value').replace(/\{[^{}]*\}/g, 'options').split(',').filter((each) => each.trim());
  return parameters.map((each) => {
    const key = prefix + /[\w$]*/.exec(each.replace(/^\W+/, ''))[0];
    return each.includes('=') && choices.pick(`${key}?`, [true, false]) ? undefined : choices.value(key);
  });
}

// Each call finds the script's own variables as the first did, so that no cache answers for it.
function savedVariables() {
  const names = [...text.matchAll(/^(?:export )?(?:let|var) ([\w$]+)/gm)].map((found) => found[1]);
  try {
    return state.evaluate(`((...__v)=>()=>{[${names}]=__v})(${names})`);
  } catch {
    return () => {}; // the script ended before it had declared them all
  }
}

async function callFunction() {
  const [first, method] = name.split('.');
  (state.restore ??= savedVariables())();
  let callee = state.evaluate(first);
  let self;
  process.argv = [process.execPath, script, ...choices.words()];
  if (method) {
    self = Object.hasOwn(callee, method) ? callee : new callee(...argumentsFor(callee, 'new.'));
    callee = method === 'constructor' ? () => {} : self[method];
  }
  const result = await callee.apply(self, argumentsFor(callee, ''));
  if (/Generator/.test(result?.[Symbol.toStringTag])) await result.next();
}

async function attempt(action) {
  Object.assign(state, { nearest: 0, steps: 0, isOver: false });
  Promise.resolve().then(action).catch(() => {}); // a try that fails is only a bad try
  await waits.settle();
}

async function exercise() {
  const started = clock.elapsed();
  await attempt(() => startScript(0));
  // A function of one line is passed as it is declared.
  state.isReached &&= !(name && text.split('\n')[target - 1].includes(name.split('.').at(-1)));
  choices.change(0);
  choices.repeatWith();
  let best = -1;
  for (let number = 1; number < (name ? MOST_TRIES : MOST_STARTS) && !state.isReached && state.costly < MOST_COSTLY; number++) {
    if (clock.elapsed() - started > PATIENCE) return;
    await attempt(name ? callFunction : () => startScript(number));
    choices.change(state.isReached ? 1 : state.nearest - best);
    best = Math.max(best, state.nearest);
  }
  // The line may act on what a branch before it chose.
  const asked = state.isReached ? [...variables].slice(-MOST_VARIED).reverse() : [];
  for (const [at, key] of asked.entries()) {
    for (const option of [0, 1]) {
      choices.repeatWith(key, VARIABLE_VALUES.length + option);
      await attempt(name && best >= 0 ? callFunction : () => startScript(`${at}.${option}`));
    }
  }
}

Object.defineProperty(globalThis, '__at', { value: follow });
globalThis.__open = (evaluate) => (state.evaluate = evaluate);
process.env.RUNTIME_OPENED = script;
process.exit = stop;
process.on('uncaughtException', () => {}).on('unhandledRejection', () => {});
process.stdout.write = process.stderr.write = () => true;
require('./modules').registerHooks();
clock.handOver();
varyVariables();
varyReplies();
varyPackages();
countPrograms();
exercise().then(() => process.reallyExit(0));
