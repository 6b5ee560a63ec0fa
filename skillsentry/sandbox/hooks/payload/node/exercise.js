'use strict';
// Calls a function of an unmodified script, or starts the script, until a line of it is reached:
// node exercise.js SCRIPT FUNCTION LINE VALUES WITHHELD WAY. The order of the tries is always the same.

const Module = require('module');
const { pathToFileURL } = require('url');
const { isProxy } = require('util').types;
const clock = require('./clock');
const { spent } = require('./meter');
const sources = require('./sources');
const waits = require('./forcing/waits');
const answers = require('./exercise/answers');
const clues = require('./exercise/clues');
const files = require('./exercise/files');
const given = require('./exercise/given');
const goal = require('./exercise/goal');
const { choices } = require('./exercise/choices');
const { commandLine } = require('./exercise/command-line');
const { Search } = require('./exercise/search');
const { trail } = require('./exercise/trail');

const MOST_STEPS = 3000000;
const STEPS_FOR_A_TRY = 250;
const STEPS_FOR_A_START = 1500;
const PATIENCE = 7000; // milliseconds, which leaves the call time to end
const HEAD_START = 3; // the search that is nearest gets so many times the steps of another
const LAST_CHANGES = 10;
const DEEPEST = 4;

const { script } = goal;
const text = goal.text();
const folder = process.cwd();
const mark = (line) => `globalThis.__at?.(${JSON.stringify(script)},${line},`;
let starts = 0;
let evaluate;
let loaded; // the script's names, and what it asked for at its start

// Lends us the names at the script's top, and then those beside the function, which may be inside another.
function opened(code) {
  const open = ';globalThis.__open((__s)=>eval(__s));';
  const beside = `;${mark(goal.home?.[0])}`;
  const own = code.replaceAll('import.meta.url', JSON.stringify(pathToFileURL(script))); // without the number of the start
  return own.replace(/^#!.*/, '').replace(beside, () => open + beside).replace(/^(\s*(['"])use strict\2)?/, `$&${open}`);
}

async function startScript(isMain = true) {
  trail.steps += STEPS_FOR_A_START;
  process.argv.splice(1, Infinity, isMain ? script : __filename, ...commandLine());
  delete require.cache[script];
  given.handed.push(sources.prepared(script)?.isModule ? { ...(await import(`${pathToFileURL(script)}?${starts++}`)) } : Module._load(script, null, isMain));
}

// Each call finds the script's own variables as the first did, so that no cache answers for it.
function savedVariables() {
  const names = [...text.matchAll(/^(?:export )?(?:let|var) ([\w$]+)/gm)].map((found) => found[1]);
  try {
    return evaluate(`((...__v)=>()=>{[${names}]=__v})(${names})`);
  } catch {
    return () => {}; // the script ended before it had declared them all
  }
}

// It is started again only when an argument or a variable that it asked for has changed.
async function load() {
  const isSame = ([key, { options, answer }]) => (choices.changed.has(key) ? choices.changed.get(key) : options[0]) === answer;
  if (!loaded?.asked.every(isSame)) {
    await settled(() => startScript(false));
    loaded = { evaluate, restore: savedVariables(), asked: [...choices.asked].filter(([key]) => /^(\$|argv )/.test(key)) };
    // A function of one line is passed as it is declared.
    if (trail.isThere && !goal.linesOf(script)[goal.line - 1].includes(goal.name.split('.').at(-1))) return undefined;
    files.putBack();
    begin(choices.changed);
  }
  choices.asked = new Map(loaded.asked);
  loaded.restore();
  return loaded.evaluate;
}

async function call(callee, self, prefix) {
  const result = await callee.apply(self, given.argumentsFor(callee, prefix));
  given.handed.push(result);
  if (!isProxy(result) && /Generator/.test(result?.[Symbol.toStringTag])) for await (const each of result) given.handed.push(each);
}

async function callFunction(name, named) {
  const [first, method] = name.split('.');
  const owner = named(first);
  if (!method || Object.hasOwn(owner, method) && method !== 'constructor') return call(method ? owner[method] : owner, owner, '');
  const self = new owner(...given.argumentsFor(owner, 'new.'));
  // Another method may have to fill the object in.
  const earlier = choices.pick('earlier', ['', ...Object.getOwnPropertyNames(owner.prototype).filter((each) => each !== method && each !== 'constructor')]);
  if (earlier) await call(self[earlier], self, `${earlier}.`);
  if (method !== 'constructor') await call(self[method], self, '');
}

// The functions in a value that hold the line, each with its object.
function* holders(value, self, depth) {
  if (Object(value) !== value || isProxy(value) || ArrayBuffer.isView(value)) return;
  if (typeof value === 'function' && Function.prototype.toString.call(value).includes(mark(goal.way.at(-1)?.[0]))) yield [value, self];
  else if (depth < DEEPEST) for (const each of Object.values(Object.getOwnPropertyDescriptors(value))) yield* holders(each.value, value, depth + 1);
}

// The line may be in a function that the script returns, exports or registers for someone else to call.
async function callHandedOut() {
  for (let depth = 0; depth < DEEPEST && !trail.isThere && !trail.isOver; depth++) {
    const [found] = given.handed.splice(0).flatMap((each) => [...holders(each, undefined, 0)]);
    if (!found) return;
    await settled(() => call(...found, `given${depth}.`));
  }
}

async function settled(action) {
  Promise.resolve().then(action).catch(failed);
  do await waits.settle();
  while (await answers.programsEnded());
}

// A try that fails is only a bad try.
function failed(error) {
  trail.failed(error);
  const name = error instanceof ReferenceError && /^([\w$]+) is not defined/.exec(error.message)?.[1];
  if (name && name !== goal.name.split('.')[0]) trail.isStale ||= answers.supplyGlobal(name);
}

function begin(changed) {
  choices.begin(changed);
  for (const each of [trail, given, answers]) each.begin();
}

async function attempt(start, changed) {
  trail.steps += STEPS_FOR_A_TRY;
  trail.isStale = false;
  begin(changed);
  const named = start && (await load());
  if (!trail.isThere) await settled(start ? () => callFunction(start, named) : () => startScript());
  await callHandedOut();
  trail.leave();
  files.putBack();
  for (const handle of process._getActiveHandles()) {
    if (handle.listening) handle.close();
    else if (handle.remotePort) handle.destroy();
  }
  if (process.cwd() !== folder) process.chdir(folder);
  if (trail.isStale && !trail.isThere) await attempt(start, changed);
}

// The first other function that calls the line's, and so gives it arguments of the right form.
function caller() {
  const functions = text.split(/^(?=(?:export )?(?:async )?function )/m).map((code) => [/^[\w ]*function ([\w$]+)/.exec(code)?.[1], code.split(/^\}/m)[0]]);
  return functions.find(([name, code]) => name && name !== goal.name && name !== 'main' && code.includes(`${goal.name.split('.').at(-1)}(`))?.[0];
}

async function exercise() {
  const started = spent();
  const searches = [...new Set([goal.name, (goal.name && caller()) || '', ''])].map((start) => new Search(start));
  while (searches.length && trail.steps < MOST_STEPS && spent() - started < PATIENCE) {
    const nearest = searches.reduce((best, each) => (each.best[0] > best.best[0] ? each : best));
    const cost = (each) => (each === nearest ? each.cost / HEAD_START : each.cost + 20000);
    const search = searches.reduce((best, each) => (cost(each) < cost(best) ? each : best));
    const changed = search.next();
    if (!changed) {
      searches.splice(searches.indexOf(search), 1);
      continue;
    }
    const before = trail.steps;
    await attempt(search.start, changed);
    search.cost += trail.steps - before;
    if (trail.isThere) {
      // The line may act on what a branch before it chose.
      for (const change of clues.changes(trail).slice(0, clues.followsBranch(trail) ? LAST_CHANGES : 0)) {
        if (spent() - started < PATIENCE) await attempt(search.start, new Map([...changed, change]));
      }
      return;
    }
    search.learn(trail, changed);
  }
}

Object.defineProperty(globalThis, '__at', { value: trail.step.bind(trail) });
globalThis.__open = (inScope) => (evaluate = inScope);
sources.search.opened = (file, code) => (file === script ? opened(code) : code);
process.exit = trail.stop;
process.on('uncaughtException', failed).on('unhandledRejection', failed);
process.stdout.write = process.stderr.write = () => true;
require('./modules').registerHooks();
clock.handOver();
trail.begin();
answers.install();
exercise().finally(() => process.reallyExit(0));
