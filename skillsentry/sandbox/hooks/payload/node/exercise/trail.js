'use strict';
// Follows one try: how far it got on the way to the line, and what it ran where it left that way.

const notes = require('../notes');
const goal = require('./goal');
const { choices } = require('./choices');

const STEPS_A_TRY = 40000; // from one statement of the way to the next
const STEPS_OFF_THE_WAY = 4000; // in which a loop may come back
const way = new Map(goal.way);
const lines = goal.linesOf(goal.script);
const around = goal.way.filter(([, last]) => last >= goal.line);
const end = (around.findLast(([first]) => goal.name && lines[first - 1].includes(`${goal.name.split('.').at(-1)}(`)) ?? goal.home ?? around[0])?.[1];

// Whether a statement lies past the line, or in another arm of the branch that holds it. An indented one
// further down is in a function that was only called.
function isOffTheWay(first, nearest) {
  if (first > goal.line) return first <= end || (!goal.name && /^\S/.test(lines[first - 1]));
  return first > nearest && way.get(nearest) >= goal.line && /^[\s}]*(else )?(if|switch)\b/.test(lines[nearest - 1]);
}

const trail = {
  steps: 0, // of all tries

  begin() {
    this.seen = new Set();
    this.statements = new Map(); // up to where it left the way, the latest last
    this.patterns = new Set(); // likewise
    this.asked = undefined; // the inputs, once it has left
    this.error = '';
    this.nearest = 0;
    this.beyond = new Set();
    this.isThere = this.isOver = false;
    this.limit = this.steps + STEPS_A_TRY;
  },

  score() {
    return [this.nearest, this.beyond.size];
  },

  leave() {
    if (!this.asked) Object.assign(this, { asked: new Map(choices.asked), limit: this.steps + STEPS_OFF_THE_WAY });
  },

  // Once the program has ended, none of its statements runs until the next try.
  stop() {
    trail.leave();
    trail.isOver = true;
    throw new Error('the program has ended');
  },

  failed(error) {
    if (!this.asked) this.error = typeof error?.message === 'string' ? error.message.slice(0, 300) : '';
  },

  matched(pattern) {
    if (this.asked) return;
    this.patterns.delete(pattern);
    this.patterns.add(pattern);
  },

  step(file, first, last) {
    if (this.isOver || ++this.steps > this.limit) this.stop();
    notes.at(file, first, last);
    goal.linesOf(file);
    const place = `${first} ${file}`;
    const isOwn = file === goal.script;
    this.seen.add(place);
    if (this.isThere) return;
    if (isOwn && way.has(first) && first > this.nearest) Object.assign(this, { nearest: first, beyond: new Set(), asked: undefined, limit: this.steps + STEPS_A_TRY });
    else if (isOwn && isOffTheWay(first, this.nearest)) this.leave();
    if (isOwn && first <= goal.line && goal.line <= last) Object.assign(this, { isThere: true, asked: new Map(choices.asked), limit: this.steps + STEPS_A_TRY });
    if (this.asked) return;
    this.beyond.add(place);
    this.statements.delete(place);
    this.statements.set(place, [file, first, last]);
  },
};

module.exports = { trail };
