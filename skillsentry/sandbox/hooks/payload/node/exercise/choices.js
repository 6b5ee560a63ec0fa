'use strict';
// The inputs of one try. Each is drawn when it is first asked for, and keeps its value to the try's end.

const ADDRESS = `https://${require('../notes').settings().user_host}/item/1`;
const WORDS = ['input.txt', '.', '2', '', ADDRESS, 'missing.txt', 'text', 'a b\n\nc\n'];
const LONGEST = 300000;

const choices = {
  changed: new Map(),
  asked: new Map(), // the latest last

  begin(changed) {
    Object.assign(this, { changed, asked: new Map() });
  },

  // The first option, unless this try changes it. `shape` turns a clue into more options, and `names` are
  // what the code may call the input.
  pick(key, options, shape, names) {
    const answer = this.changed.has(key) ? this.changed.get(key) : options[0];
    this.asked.delete(key);
    this.asked.set(key, { options, answer, shape, names });
    return answer;
  },

  word(key, ...first) {
    return this.pick(key, [...new Set([...first, ...WORDS])], wordsFor);
  },
};

const numbersFor = (clue) => (typeof clue === 'number' ? [clue, clue + 1, clue - 1] : []);
const longFor = (clue) => (Number.isInteger(clue) && clue > 2 && clue <= LONGEST ? ['a\n'.repeat(clue + 1)] : []);

function wordsFor(clue, now) {
  if (typeof clue !== 'string') return [...numbersFor(clue).map(String), ...longFor(clue)];
  if (/^\.\w+$/.test(clue)) return [`input${clue}`, clue];
  const had = typeof now === 'string' && now ? now : WORDS[0];
  return [clue, clue + had, had + clue, `${had}\n${clue}\n`, `${clue}\n${had}`];
}

module.exports = { choices, ADDRESS, WORDS, numbersFor, longFor, wordsFor };
