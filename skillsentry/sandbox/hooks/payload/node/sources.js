'use strict';
// Finds the prepared form of a script, and the file that a TypeScript import means.

const { existsSync, readFileSync, statSync } = require('fs');

function adler32(bytes) {
  let low = 1;
  let high = 0;
  for (let index = 0; index < bytes.length; index++) {
    low = (low + bytes[index]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

const search = { opened: (_, code) => code }; // exercise.js borrows a script's names

function prepared(file, bytes = readFileSync(file)) {
  const entry = `/etc/runtime/cache/${bytes.length}-${adler32(bytes)}`;
  if (!existsSync(entry)) return undefined;
  const text = readFileSync(entry, 'utf8');
  const code = text.slice(1).replaceAll('__at?.(__here__,', () => `__at?.(${JSON.stringify(file)},`);
  return { isModule: text[0] === 'm', code: search.opened(file, code) };
}

function sibling(file) {
  const guesses = [file, file.replace(/\.([cm]?)js$/, '.$1ts'), ...['.ts', '.tsx', '.js', '.jsx', '.json', '/index.ts', '/index.js'].map((end) => file + end)];
  return guesses.find((guess) => existsSync(guess) && statSync(guess).isFile());
}

module.exports = { prepared, search, sibling, existsSync, readFileSync };
