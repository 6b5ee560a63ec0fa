'use strict';
// One call of a forced function, or one run of a module. The rewritten code knows it as `__a`.
// The first calls from each place explore: they run every arm and put off their `return`. Later ones only survive.

const waits = require('./waits');
const { VISITS, Attempt, Branch, Loop } = require('./control');
const { madeUp } = require('./made-up');
const { progress, count, effort, isSpent, sayForced, saySurvived } = require('./progress');

const DEEPEST = 60;
const EFFORT = { exploring: 150, atAll: 1000 }; // that a function may take in a pass, beyond its first calls
const MOST_COMPARISONS = 8;

class Activation {
  constructor(unit, module, number) {
    this.unit = unit;
    this.module = module;
    this.function = unit.functions[number];
    this.caller = progress.running?.isOver ? undefined : progress.running;
    this.depth = (this.caller?.depth ?? 0) + 1;
    const calls = count(`${unit.file} ${number} ${this.caller?.unit.file} ${this.caller?.line}`);
    const spent = progress.counts.get(this.function) ?? 0;
    this.effortBefore = effort();
    this.isFirst = calls === 1;
    this.isRefused = !this.isFirst && (this.depth > DEEPEST || isSpent() || spent > EFFORT.atAll);
    this.explores = this.isFirst || (calls <= VISITS && spent < EFFORT.exploring && !this.isRecursive());
    this.result = this.isRefused ? madeUp() : undefined;
    this.line = this.excursions = this.jumps = this.returnCount = this.callees = 0;
    this.attempts = [];
    this.compared = [];
    if (this.isRefused) return;
    if (this.caller) this.caller.callees++;
    if (this.function && this.explores) this.function.enteredIn = progress.pass;
  }

  isRecursive() {
    for (let outer = this.caller; outer; outer = outer.caller) if (outer.function === this.function) return true;
    return false;
  }

  end() {
    this.isOver = true;
    progress.counts.set(this.function, (progress.counts.get(this.function) ?? 0) + effort() - this.effortBefore);
    if (!this.returnCount && progress.pass) this.result = this.spareResult;
    if (this.caller) this.caller.callees--;
    progress.running = this.caller;
  }

  at(line, column) {
    progress.running = this;
    progress.steps++;
    this.line = line;
    const key = line * 2 ** 24 + column;
    if (this.unit.started.has(key)) return;
    this.unit.started.add(key);
    this.unit.unsaid.push([line, column]);
  }

  opens(block, evaluate, owner) {
    if (this.unit.blocks.has(block)) this.unit.scopes.set(block, { evaluate, owner });
  }

  survive(error) {
    progress.running = this;
    progress.setbacks += 3;
    const attempt = this.attempts.at(-1);
    if (attempt && !this.explores) throw error;
    saySurvived(this.unit.file, this.line || 1, error);
    if (attempt?.depth === this.excursions || attempt?.isAbandoned) attempt.fail(error);
    return madeUp();
  }

  guard(evaluate) {
    try {
      return evaluate();
    } catch (error) {
      return this.survive(error);
    }
  }

  something(value) {
    return value ?? madeUp();
  }

  wait(value) {
    progress.running = this.caller;
    progress.setbacks++;
    return waits.bounded(value, this).catch((error) => this.survive(error));
  }

  // Whether to return at once.
  returns(value) {
    if (this.excursions) {
      this.spareResult = value ?? this.spareResult;
      return false;
    }
    this.jumps++;
    if (!this.returnCount++ || !this.explores) this.result = value;
    return !this.explores;
  }

  visit(key) {
    this.visits ??= new Map();
    return this.visits.set(key, (this.visits.get(key) ?? 0) + 1).get(key);
  }

  steers(branch) {
    if (!this.explores) return false;
    for (const pass of branch.steered) progress.wanted.add(pass);
    return branch.steered.includes(progress.pass) && this.visit(branch) <= VISITS;
  }

  branch(number) {
    return new Branch(this, number);
  }

  attempt(number) {
    return new Attempt(this, number);
  }

  loop(isCounted) {
    return new Loop(this, isCounted);
  }

  choose(number, _, value) {
    const branch = this.unit.branches[number];
    if (!this.steers(branch)) return value;
    const isFirst = branch.arms[0].kept.includes(progress.pass);
    if (isFirst !== Boolean(value)) sayForced(this.unit.file, branch.arms[0], this.compared);
    return isFirst;
  }

  // The left operand, or one that leads on to the right.
  shortCircuit(number, operator, value) {
    const branch = this.unit.branches[number];
    const leadsOn = operator === '&&' ? value : operator === '||' ? !value : value == null;
    if (!this.steers(branch) || leadsOn) return value;
    sayForced(this.unit.file, branch.arms[0], operator === '&&' ? this.compared : [['truth', value, null]]);
    return operator === '&&' ? true : undefined;
  }

  testing() {
    this.compared = [];
  }

  record(comparison) {
    this.compared = [...this.compared.slice(1 - MOST_COMPARISONS), comparison];
  }

  truth(value) {
    this.record(['truth', value, null]);
    return value;
  }

  left(value) {
    return (this.operand = value);
  }

  right(operator, value) {
    this.record(operator === 'has' ? ['in', value, this.operand] : [operator, this.operand, value]);
    return value;
  }
}

module.exports = { Activation };
