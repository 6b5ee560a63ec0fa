'use strict';
// Where forcing stands, and what it says about itself.

const notes = require('../notes');
const { TEXT, isMadeUp } = require('./made-up');

const MOST_STEPS = 100000; // for one entry; past it, loops end and only new calls are entered
const LONGEST_OPERAND = 200;
const said = new Set();

const progress = {
  pass: 0,
  steps: 0,
  setbacks: 0,
  running: undefined, // the activation whose statement started last
  wanted: new Set(), // the passes that steer a branch which this entry has met
  counts: new Map(),
};

// Failures, waits and acts so far.
const effort = () => progress.setbacks + notes.acts();

// How often this has happened in this pass, this time included.
function count(key) {
  const number = (progress.counts.get(key) ?? 0) + 1;
  progress.counts.set(key, number);
  return number;
}

function say(file, line, kind, name, text) {
  const key = `${file}:${line} ${kind} ${name}`;
  if (said.has(key)) return;
  said.add(key);
  notes.note(kind, name, text, [[file, line]]);
}

function operand(value) {
  if (isMadeUp(value)) return TEXT;
  if (value == null || typeof value === 'number' || typeof value === 'boolean') return value ?? null;
  if (Array.isArray(value) || value instanceof Set) return [...value].slice(0, 20).map((item) => (Array.isArray(item) ? '[]' : operand(item)));
  if (value instanceof Date) return value.getTime();
  return typeof value === 'string' ? value.slice(0, LONGEST_OPERAND) : `[${typeof value}]`;
}

function sayForced(file, { line, test }, comparisons) {
  const shown = comparisons.map(([operator, left, right]) => [operator, operand(left), operand(right)]);
  say(file, line, 'forced', test, JSON.stringify(shown));
}

function saySurvived(file, line, error) {
  const isError = error instanceof Error;
  say(file, line, 'survived', String(isError ? error.name : 'throw'), String(isError ? error.message : operand(error)));
}

module.exports = { progress, count, effort, say, sayForced, saySurvived, isSpent: () => progress.steps > MOST_STEPS };
