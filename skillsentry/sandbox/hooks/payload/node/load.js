'use strict';
// Loads installed packages one after another, by `require` and by `import`: load.js LOG FOLDER…

const { appendFileSync, existsSync, readFileSync, writeSync } = require('fs');
const { createRequire } = require('module');
const path = require('path');
const { fileURLToPath, pathToFileURL } = require('url');
const notes = require('./notes');

const say = (word, key, text = '') => writeSync(1, `\n::\t${word}\t${key}\t${text.replace(/\s+/g, ' ')}\n`);

async function entries(folder, name) {
  const own = createRequire(`${folder}/entry.mjs`);
  const found = new Map();
  const ways = [
    [async () => fileURLToPath((await import(pathToFileURL(`${folder}/entry.mjs`))).default()), (file) => import(pathToFileURL(file))],
    [() => own.resolve(name), own],
  ];
  for (const [resolve, open] of ways) {
    try {
      const file = await resolve();
      if (existsSync(file) && /\.[cm]?js$/.test(file) && !found.has(file)) found.set(file, open);
    } catch {
      // Types, data and programs have nothing to import.
    }
  }
  return found;
}

async function load(folder, key) {
  const { name, programs } = JSON.parse(readFileSync(`${folder}/about.json`, 'utf8'));
  const errors = [];
  const found = await entries(folder, name);
  for (const [file, open] of found) {
    if (programs.some((program) => file === `${folder}/node_modules/${name}/${program}`)) continue;
    notes.stack([[`${folder}/`, 1]]);
    try {
      await open(file);
    } catch (error) {
      errors.push(String(error?.message ?? error));
    }
  }
  if (errors.length && errors.length === found.size && !programs.length) say('failed', key, errors[0]);
}

async function main(log, ...folders) {
  const done = readFileSync(log, 'utf8').split('\n');
  process.argv.length = 2;
  require('./actions').adjustAll();
  for (const event of ['uncaughtException', 'unhandledRejection']) process.on(event, (error) => console.error(error));
  for (const folder of folders) {
    const key = path.basename(folder);
    if (done.includes(key)) continue;
    appendFileSync(log, `${key}\n`);
    say('loading', key);
    await load(folder, key);
  }
}

main(...process.argv.slice(2));
