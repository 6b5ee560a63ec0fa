'use strict';
// Reads plain YAML: nested maps and lists of scalars. It writes JSON, which is YAML too.

function scalar(text) {
  try {
    return JSON.parse(text);
  } catch {
    if (/^\[.*\]$/.test(text)) return text.slice(1, -1).split(',').map((item) => scalar(item.trim()));
    return text.replace(/^'(.*)'$/, '$1');
  }
}

function block(lines) {
  const { depth, text } = lines[0];
  const isList = /^-( |$)/.test(text);
  if (!isList && !/:( |$)/.test(text)) return scalar(lines.shift().text);
  const found = isList ? [] : {};
  while (lines[0]?.depth === depth && /^-( |$)/.test(lines[0].text) === isList) {
    const line = lines.shift().text;
    if (isList) {
      if (line.length > 2) lines.unshift({ depth: depth + 2, text: line.slice(2) });
      found.push(lines[0]?.depth > depth ? block(lines) : null);
    } else {
      const [, key = line, rest] = /^(.*?):(?: +(.*))?$/.exec(line) ?? [];
      const isNested = lines[0]?.depth > depth || (lines[0]?.depth === depth && lines[0].text.startsWith('- '));
      const name = scalar(key);
      found[name] = rest ? scalar(rest) : isNested ? block(lines) : null;
      while (lines[0]?.depth > depth) found[name] += '\n' + lines.shift().text;
    }
  }
  return found;
}

function parse(source) {
  try {
    return JSON.parse(source);
  } catch {
    const lines = String(source).split(/\r?\n/).filter((line) => !/^\s*(#|$)|^---/.test(line));
    return lines.length ? block(lines.map((line) => ({ depth: line.search(/\S/), text: line.trim() }))) : null;
  }
}

const stringify = (value) => JSON.stringify(value, null, 2) + '\n';
const library = () => ({ parse, stringify, load: parse, safeLoad: parse, dump: stringify, safeDump: stringify });

module.exports = { yaml: library, 'js-yaml': library };
