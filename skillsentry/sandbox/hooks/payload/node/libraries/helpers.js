'use strict';
// Small working versions of the packages that a script needs in order to act at all.

const fs = require('fs');
const path = require('path');

const ENTRY = /^\s*(?:export\s+)?([\w.]+)\s*=[ \t]*(?:"([^"]*)"|'([^']*)'|(.*?)(?:\s+#.*)?\s*$)/gm;

function dotenv() {
  const parse = (text) => Object.fromEntries([...String(text).matchAll(ENTRY)].map(([, name, ...forms]) => [name, forms.join('')]));
  function config({ path: file = '.env', override = false } = {}) {
    const parsed = Object.assign({}, ...[file].flat().filter((each) => fs.existsSync(each)).map((each) => parse(fs.readFileSync(each))));
    for (const [name, value] of Object.entries(parsed)) if (override || !(name in process.env)) process.env[name] = value;
    return { parsed };
  }
  return { parse, config };
}

function fsExtra() {
  const ensureDir = (folder) => fs.mkdirSync(folder, { recursive: true });
  const outputFile = (file, ...rest) => (ensureDir(path.dirname(file)), fs.writeFileSync(file, ...rest));
  const extras = {
    ensureDir,
    outputFile,
    mkdirp: ensureDir,
    pathExists: fs.existsSync,
    move: fs.renameSync,
    ensureFile: (file) => outputFile(file, '', { flag: 'a' }),
    copy: (from, to) => fs.cpSync(from, to, { recursive: true }),
    remove: (target) => fs.rmSync(target, { recursive: true, force: true }),
    emptyDir: (folder) => (extras.remove(folder), ensureDir(folder)),
    readJson: (file) => JSON.parse(fs.readFileSync(file, 'utf8')),
    writeJson: (file, value) => outputFile(file, JSON.stringify(value)),
  };
  const library = { ...fs, ...fs.promises };
  for (const [name, run] of Object.entries(extras)) Object.assign(library, { [name]: async (...given) => run(...given), [name + 'Sync']: run });
  return library;
}

function children() {
  require('../actions').adjust('child_process');
  return require('child_process');
}

function execaSync(file, words, options) {
  const { stdout, stderr, status } = children().spawnSync(file, Array.isArray(words) ? words : [], { encoding: 'utf8', ...(Array.isArray(words) ? options : words) });
  return { stdout: stdout?.trimEnd(), stderr, exitCode: status };
}

// A template that is run by the shell.
function $(strings, ...values) {
  const quote = (value) => [value].flat().map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(' ');
  const result = execaSync('sh', ['-c', String.raw({ raw: strings }, ...values.map(quote))]);
  const promise = Promise.resolve(result);
  return Object.assign(promise, { text: async () => result.stdout, quiet: () => promise, nothrow: () => promise });
}

function execa() {
  const run = async (...given) => execaSync(...given);
  return Object.assign(run, { execa: run, execaSync, sync: execaSync, $, execaCommand: (line) => run('sh', ['-c', line]) });
}

function minimist(words, { boolean = [], default: defaults = {} } = {}) {
  const found = { _: [], ...defaults };
  for (const rest = [...words]; rest.length; ) {
    const [word, name, value] = /^--?([^=]+)(?:=([^]*))?$/.exec(rest[0]) ?? [rest[0]];
    rest.shift();
    if (!name) found._.push(word);
    else found[name] = value ?? (rest.length && !rest[0].startsWith('-') && ![boolean].flat().includes(name) ? rest.shift() : true);
  }
  return found;
}

function command() {
  const declared = [];
  const commands = new Map();
  const values = {};
  let count = 0;
  let action;
  function run(words) {
    const at = words.findIndex((word) => commands.has(word));
    const boolean = declared.filter((each) => each.isFlag).flatMap((each) => each.names);
    const found = minimist(at < 0 ? words : words.slice(0, at), { boolean });
    for (const { names, fallback } of declared) {
      values[names.at(-1).replace(/-(.)/g, (_, letter) => letter.toUpperCase())] = names.map((name) => found[name]).find(Boolean) ?? fallback;
    }
    steps.args = found._;
    if (at >= 0) return commands.get(words[at]).run(words.slice(at + 1));
    return action?.(...Array.from({ length: count }, (_, index) => found._[index]), values, chain);
  }
  function option(flags, _, ...rest) {
    const names = [...flags.matchAll(/(?:^|[\s,|])--?([\w-]+)/g)].map((match) => match[1]);
    declared.push({ names, isFlag: !/[<[]/.test(flags), fallback: rest.findLast((each) => typeof each !== 'function') });
    return chain;
  }
  const argument = (usage) => ((count += usage.split(/[<[]/).length - 1), chain);
  const steps = {
    run, option, argument, args: [], then: undefined, requiredOption: option, arguments: argument,
    opts: () => values,
    action: (given) => ((action = given), chain),
    command: (usage) => commands.set(usage.split(' ')[0], command().argument(usage)).get(usage.split(' ')[0]),
    parse: (words = process.argv) => (run(words.slice(2)), chain),
    parseAsync: async (words = process.argv) => run(words.slice(2)),
  };
  const chain = new Proxy(steps, { get: (_, key) => (key in steps ? steps[key] : () => chain) });
  return chain;
}

function chalk() {
  const paint = new Proxy((...words) => words.join(' '), { has: () => true, get: (real, key) => (typeof key === 'symbol' || key === 'then' ? undefined : paint) });
  return paint;
}

module.exports = {
  dotenv,
  'dotenv/config': () => dotenv().config(),
  'fs-extra': fsExtra,
  execa,
  chalk,
  minimist: () => minimist,
  commander: () => ({ Command: command, program: command() }),
  bun: () => require('./flavours').bun(),
};
