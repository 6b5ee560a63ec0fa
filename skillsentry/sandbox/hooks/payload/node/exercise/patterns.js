'use strict';
// Short texts that a regular expression matches.

const TOKEN = /\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w\w|.)|\((?:\?(?:<?[=!]|:|<\w+>))?|(?:[*+?]|\{\d+,?\d*\})\??|[^]/g;
const MOST_REPEATS = 120;

function character(token, flags) {
  if (/^(\^|\$|\\[bB1-9])$/.test(token)) return '';
  if (!/^[[\\.]/.test(token)) return token;
  const pattern = new RegExp(token, flags.replace(/[gy]/g, ''));
  const coded = /\\u(\w{4})/.exec(token)?.[1];
  return [...'a1 \n\t\rA', ...token.replace(/^\[/, ''), String.fromCharCode(parseInt(coded, 16))].find((each) => pattern.test(each)) ?? '';
}

// `least` is how often an optional part stands, and `side` which alternative.
function sample(tokens, flags, least, side) {
  const sides = [[]];
  for (let token; (token = tokens.shift()) && token !== ')'; ) {
    const parts = sides.at(-1);
    if (token === '|') {
      sides.push([]);
    } else if (token[0] === '(') {
      const inner = sample(tokens, flags, least, side);
      parts.push(token.endsWith('!') ? '' : inner);
    } else if (/^([*+?]|\{\d)/.test(token)) {
      const count = token[0] === '{' ? parseInt(token.slice(1)) : Number(token[0] === '+');
      parts.push((parts.pop() ?? '').repeat(Math.min(Math.max(count, least), MOST_REPEATS)));
    } else {
      parts.push(character(token, flags));
    }
  }
  return sides.at(side).join('');
}

function samples({ source, flags }) {
  try {
    return [...new Set([[1, 0], [0, 0], [1, -1]].map(([least, side]) => sample(source.match(TOKEN), flags, least, side)))];
  } catch {
    return []; // a class that means nothing on its own
  }
}

module.exports = { samples };
