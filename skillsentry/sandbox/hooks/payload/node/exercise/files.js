'use strict';
// Lets a file or a folder be there when the script looks for it, for one try.

const path = require('path');
const { existsSync, mkdirSync, rmSync, writeFileSync } = require('fs');
const { choices } = require('./choices');

let made = [];
let known = new Set();

// `use` is `look`, `list` or `make`.
function wanted(site, given, use) {
  if (typeof given !== 'string' || !given) return;
  const file = path.resolve(given);
  if (known.has(use + file) || !/^\/(home|tmp)\//.test(file)) return;
  known.add(use + file);
  try {
    if (!existsSync(file)) supply(site, file, use);
    const member = use === 'list' && choices.word(`member at ${site}`, '');
    if (member && !member.includes('/')) supply(site, path.join(file, member), 'member');
  } catch {
    // No file can have that name.
  }
}

function supply(site, file, use) {
  if (use === 'make') return void made.push(file);
  const name = path.basename(file);
  const isOurs = name.startsWith('input.') || use === 'member';
  const key = `${site} ${isOurs || file.startsWith('/tmp/') ? '' : name}`;
  const kind = !existsSync(file) && choices.pick(`file at ${key}`, use === 'list' ? ['folder', ''] : isOurs ? ['file', '', 'folder'] : ['', 'file', 'folder']);
  if (!kind) return;
  let top = file;
  while (!existsSync(path.dirname(top))) top = path.dirname(top);
  made.push(top);
  mkdirSync(kind === 'folder' ? file : path.dirname(file), { recursive: true });
  if (kind === 'file') writeFileSync(file, choices.word(`text at ${key}`, 'text\n'), { mode: 0o755 });
}

// So that a try does not depend on those before it.
function putBack() {
  for (const file of made) {
    try {
      rmSync(file, { recursive: true, force: true });
    } catch {
      // It was never made.
    }
  }
  [made, known] = [[], new Set()];
}

module.exports = { wanted, putBack };
