'use strict';
// Forces a program: runs it, calls what it did not, and does both again for each pass that a branch asks for.

const { appendFileSync, existsSync, readFileSync } = require('fs');
const loader = require('./loader');
const notes = require('../notes');
const waits = require('./waits');
const { TEXT, madeUp } = require('./made-up');
const { progress, saySurvived } = require('./progress');

const MOST_ITEMS = 20;
const FINISHED = `/dev/shm/.${TEXT}-node`; // the files that an earlier start in this run has forced
const wantedBy = new Map(); // the program or a function → the passes that would change what it does

async function start(entry, run) {
  if (wantedBy.has(entry) && !wantedBy.get(entry).has(progress.pass) && !entry.passes?.has(progress.pass)) return;
  if (!wantedBy.has(entry)) wantedBy.set(entry, new Set());
  Object.assign(progress, { steps: 0, running: undefined, wanted: wantedBy.get(entry) });
  run();
  await waits.settle();
  for (const { file, unsaid } of loader.units()) if (unsaid.length) notes.send('G', [file, unsaid.splice(0)]);
}

function copyOf(unit, number, evaluate) {
  const { isArrow, prefix } = unit.functions[number];
  const first = unit.code.indexOf(`/*<${number}*/`);
  const text = unit.code.slice(first, unit.code.indexOf(`/*${number}>*/`, first));
  const lines = unit.code.slice(0, first).replace(/[^\n]+/g, '');
  return evaluate(`${lines}${isArrow ? `(${prefix}${text})` : `({${prefix}f${text}}).f`}${loader.sourceName(unit)}`);
}

function instanceOf(scope) {
  try {
    return (scope.instance ??= new scope.owner(...Array.from({ length: scope.owner.length }, madeUp)));
  } catch {
    return Object.create(scope.owner.prototype);
  }
}

async function call(unit, number) {
  const { block, defaults, isConstructor, isStatic, prefix } = unit.functions[number];
  const scope = unit.scopes.get(block);
  const given = defaults.map((hasDefault) => (hasDefault ? undefined : madeUp()));
  if (isConstructor) return void (scope.instance = new scope.owner(...given));
  const self = !scope.owner ? madeUp() : isStatic ? scope.owner : instanceOf(scope);
  const result = copyOf(unit, number, scope.evaluate).apply(self, given);
  if (prefix.includes('*')) for (let item = 0; item < MOST_ITEMS && !(await result.next()).done; item++);
  await result;
}

// The last in a file goes first, as it tends to call the others, with real values.
async function callTheRest(finished) {
  const tried = new Set();
  for (let before = -1; before < tried.size; ) {
    before = tried.size;
    for (const unit of loader.units().filter(({ file }) => !finished.has(file))) {
      for (const [number, each] of [...unit.functions.entries()].sort(outermostAndLastFirst)) {
        const isWanted = each.enteredIn === undefined || wantedBy.has(each) || each.passes.has(progress.pass);
        if (!isWanted || each.enteredIn === progress.pass || tried.has(each) || !unit.scopes.has(each.block)) continue;
        tried.add(each);
        await start(each, () => call(unit, number).catch((error) => saySurvived(unit.file, 1, error)));
      }
    }
  }
}

const outermostAndLastFirst = ([first, a], [second, b]) => a.block - b.block || second - first;

async function force(unit) {
  const finished = new Set(existsSync(FINISHED) ? readFileSync(FINISHED, 'utf8').split('\0') : []);
  if (finished.has(unit.file)) return;
  const folder = process.cwd();
  const [words, variables] = [[...process.argv], { ...process.env }];
  for (let pass = 0; pass < Infinity; ) {
    Object.assign(progress, { pass, counts: new Map() });
    await start(unit, () => loader.restart(unit));
    await callTheRest(finished);
    const own = loader.units().flatMap(({ file, functions }) => (finished.has(file) ? [] : functions.map(({ passes }) => passes)));
    pass = Math.min(...[...wantedBy.values(), ...own].flatMap((passes) => [...passes].filter((next) => next > pass)));
    process.argv = [...words];
    Object.assign(process.env, variables);
    if (process.cwd() !== folder) process.chdir(folder);
  }
  appendFileSync(FINISHED, loader.units().map(({ file }) => file + '\0').join(''));
}

module.exports = { force };
