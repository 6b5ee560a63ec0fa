'use strict';
// One visit to a branch, a `try` or a loop. forcing/schedule.py explains kept arms and excursions.

const clock = require('../clock');
const { TEXT, madeUp } = require('./made-up');
const { progress, count, effort, isSpent, sayForced } = require('./progress');

const VISITS = 8; // how often an arm is forced, so that a loop over a short list shows it every item
const MOST_ROUNDS = { counted: 20000, open: 2000 };
const EFFORT = { counted: 400, open: 30 };

class Branch {
  constructor(activation, number) {
    this.activation = activation;
    this.description = activation.unit.branches[number];
    this.depth = activation.excursions;
    this.isSteered = activation.steers(this.description);
    this.isDecided = false;
    this.holds = false; // whether the tests choose the next arm
  }

  // Whether the next test is to be evaluated.
  next() {
    this.activation.testing();
    return this.activation.explores || !this.isDecided;
  }

  test(value) {
    if (value && !this.isDecided) this.holds = this.isDecided = true;
  }

  match(label) {
    this.activation.compared = [['==', this.subject, label]];
    this.test(this.subject === label);
  }

  otherwise() {
    this.test(true);
  }

  enter(index, evaluate) {
    const { activation, holds } = this;
    const arm = this.description.arms[index];
    const isKept = this.isSteered ? arm.kept.includes(progress.pass) : holds;
    this.holds = false;
    this.undo = undefined;
    this.jumps = activation.jumps;
    this.wasChosen = holds;
    if (!isKept) {
      if (!activation.explores || !(holds || this.isWorthForcing(arm))) return false;
      activation.excursions++;
      this.undo = saved(arm.assigns, evaluate);
    }
    this.unfill = holds ? undefined : filled(arm.needs, evaluate);
    this.fill = () => holds && activation.explores && filled(arm.guards, evaluate);
    if (!holds || !isKept) sayForced(activation.unit.file, arm, activation.compared);
    return true;
  }

  isWorthForcing(arm) {
    const isNewCaller = this.activation.isFirst && this.activation.visit(arm) === 1;
    return count(arm) <= VISITS || isNewCaller;
  }

  leave(fallsThrough = false) {
    this.fill();
    if (this.undo) this.unfill?.();
    if (this.undo) {
      this.activation.excursions--;
      this.undo();
    } else if (fallsThrough && this.wasChosen) {
      this.holds = this.jumps === this.activation.jumps;
    }
  }

  breaks() {
    if (this.activation.excursions === this.depth) this.activation.jumps++;
    return !this.activation.explores;
  }
}

const accessors = (names, evaluate) => (names.length ? evaluate(`[${names.map((name) => `[()=>${name},__v=>${name}=__v]`)}]`) : []);

// A name that had no value keeps the one it was given: a real value is better than none.
function saved(names, evaluate) {
  const values = accessors(names, evaluate).map(([get, set]) => [set, quietly(get)]);
  return () => values.forEach(([set, value]) => value == null || quietly(() => set(value)));
}

// Code behind a test counts on what was tested, and an empty path would stand for the working folder.
// The environment is left alone, as the host supplies what is missing there.
function filled(names, evaluate) {
  const own = names.filter((name) => !name.startsWith('process.env'));
  const values = accessors(own, evaluate).map(([get, set]) => [set, quietly(get)]).filter(([, value]) => (value ?? '') === '');
  values.forEach(([set]) => quietly(() => set(madeUp())));
  return () => values.forEach(([set, value]) => quietly(() => set(value)));
}

function quietly(action) {
  try {
    return action();
  } catch {
    return undefined; // its owner is missing, so there is nothing to put back
  }
}

// After a failure, the rest of a `try` block is an excursion and its handler is the arm that holds.
class Attempt extends Branch {
  constructor(activation, number) {
    super(activation, number);
    this.error = new Error(TEXT);
    activation.attempts.push(this);
    if (this.isSteered && this.description.arms[0].kept.includes(progress.pass)) this.abandon();
  }

  abandon() {
    if (this.activation.explores && !this.isAbandoned) this.activation.excursions++;
    this.isAbandoned = true;
  }

  fail(error) {
    if (!this.holds) this.error = error;
    this.holds = true;
    this.abandon();
  }

  close() {
    this.activation.attempts.pop();
    this.activation.excursions = this.depth;
    this.activation.testing();
  }
}

class Loop {
  constructor(activation, isCounted) {
    this.activation = activation;
    this.isCounted = isCounted;
    this.depth = activation.excursions;
    this.start = { effort: effort(), sleeps: clock.sleeps(), returns: activation.returnCount };
    this.round = this.continued = 0;
    this.isBroken = false;
  }

  get mustEnter() {
    return this.round === 0 && this.activation.explores;
  }

  test(value) {
    return value || this.mustEnter;
  }

  next() {
    progress.steps++;
    if (++this.round === 1) return true;
    if (this.isBroken || this.start.returns !== this.activation.returnCount) return false;
    if (this.round > MOST_ROUNDS[this.isCounted ? 'counted' : 'open'] || isSpent()) return false;
    const isPolling = !this.isCounted || clock.sleeps() !== this.start.sleeps;
    if (this.round <= (isPolling ? 2 : VISITS)) return true;
    return effort() - this.start.effort < (isPolling ? EFFORT.open : EFFORT.counted);
  }

  *items(values) {
    try {
      yield* values;
    } catch (error) {
      this.activation.survive(error);
    }
    if (this.mustEnter) yield madeUp();
  }

  async *stream(values) {
    const source = values?.[Symbol.asyncIterator]?.() ?? this.items(values);
    for (let step; (step = await this.activation.wait(source.next())).done === false; ) yield step.value;
    if (this.mustEnter) yield madeUp();
  }

  keys(value) {
    return this.mustEnter && !Object.keys(value ?? {}).length ? { [TEXT]: 0 } : value;
  }

  // These two say whether to jump at once. If not, the rest of the round runs first.
  breaks() {
    if (!this.isKept()) return false;
    this.isBroken = true;
    return !this.activation.explores || this.round > 1;
  }

  continues() {
    return this.isKept() && (!this.activation.explores || ++this.continued < this.round || this.round > VISITS);
  }

  isKept() {
    const isKept = this.activation.excursions === this.depth;
    if (isKept) this.activation.jumps++;
    return isKept;
  }
}

module.exports = { VISITS, Attempt, Branch, Loop };
