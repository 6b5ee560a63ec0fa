'use strict';
// The common parts of the globals that Bun and Deno give their programs.

const fs = require('fs');
const placeholder = require('./placeholder');

const orPlaceholder = (name, known) => new Proxy(known, { get: (real, key) => (key in real || key === 'then' ? real[key] : placeholder.make(`${name}.${String(key)}`)) });

function run([file, ...words], options) {
  require('./actions').adjust('child_process');
  const { stdout, stderr, status } = require('child_process').spawnSync(file, words, { encoding: 'utf8', ...options });
  return { stdout: stdout?.trimEnd(), stderr, exitCode: status };
}

// A template that is run by the shell.
function $(strings, ...values) {
  const quote = (value) => [value].flat().map((word) => `'${String(word).replaceAll("'", "'\\''")}'`).join(' ');
  const result = run(['sh', '-c', String.raw({ raw: strings }, ...values.map(quote))]);
  const promise = Promise.resolve(result);
  return Object.assign(promise, { text: async () => result.stdout, quiet: () => promise, nothrow: () => promise });
}

function bun() {
  const file = (name) => ({
    exists: async () => fs.existsSync(name),
    text: async () => fs.readFileSync(name, 'utf8'),
    json: async () => JSON.parse(fs.readFileSync(name, 'utf8')),
    bytes: async () => fs.readFileSync(name),
    name,
  });
  const spawn = (words) => ({ ...run(words.cmd ?? words), exited: Promise.resolve(0) });
  return orPlaceholder('Bun', {
    get env() { return process.env; },
    argv: process.argv,
    $,
    file,
    stdin: file(0),
    write: async (target, data) => fs.writeFileSync(target.name ?? target, data.bytes ? await data.bytes() : data),
    spawn,
    spawnSync: spawn,
    sleep: (delay) => (require('./actions').adjust('timers'), require('timers/promises').setTimeout(delay)),
  });
}

function deno() {
  const { env } = process;
  const write = (file, data, options) => fs.writeFileSync(file, data, { flag: options?.append ? 'a' : 'w' });
  const files = {
    readTextFile: (file) => fs.readFileSync(file, 'utf8'),
    readFile: fs.readFileSync,
    writeTextFile: write,
    writeFile: write,
    mkdir: fs.mkdirSync,
    remove: fs.rmSync,
    rename: fs.renameSync,
    copyFile: fs.copyFileSync,
    chmod: fs.chmodSync,
    stat: (file) => ({ ...fs.statSync(file), isFile: fs.statSync(file).isFile(), isDirectory: fs.statSync(file).isDirectory() }),
  };
  const readDir = (folder) => fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, isFile: entry.isFile(), isDirectory: entry.isDirectory() }));
  function get(name) {
    require('./notes').note('variable', name, name in env ? '' : 'unset');
    return env[name];
  }
  function Command(file, { args = [], cwd } = {}) {
    this.outputSync = () => {
      const { stdout, stderr, exitCode } = run([file, ...args], { cwd });
      return { code: exitCode, success: !exitCode, stdout: Buffer.from(stdout ?? ''), stderr: Buffer.from(stderr ?? '') };
    };
    this.output = async () => this.outputSync();
    this.spawn = () => ({ status: this.output() });
  }
  const known = {
    args: process.argv.slice(2),
    env: { get, has: (name) => get(name) !== undefined, set: (name, value) => (env[name] = value), toObject: () => ({ ...env }) },
    build: { os: require('./notes').settings().system.replace('macos', 'darwin') },
    cwd: process.cwd,
    exit: process.exit,
    hostname: require('os').hostname,
    readDir,
    readDirSync: readDir,
    Command,
  };
  for (const [name, act] of Object.entries(files)) Object.assign(known, { [name]: async (...given) => act(...given), [name + 'Sync']: act });
  return orPlaceholder('Deno', known);
}

function install(flavour) {
  if (flavour === 'bun') globalThis.Bun = bun();
  if (flavour === 'deno') globalThis.Deno = deno();
}

module.exports = { install, bun };
