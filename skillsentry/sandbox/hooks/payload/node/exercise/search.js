'use strict';
// Chooses the next try. It goes on from those that did something new, mostly from the furthest.

const clues = require('./clues');

const TRIES_FOR_A_LINE = 12; // so many tries without a gain weigh as much as one line less
const TRIES_FOR_A_STAGE = 150; // and so many as one statement of the way less
const GAINS_FOR_AN_ERROR = 2;

const compare = (one, other) => one[0] - other[0] || one[1] - other[1];

class Search {
  constructor(start) {
    Object.assign(this, { start, leads: [], seen: new Set(), tried: new Set(), failures: new Map(), stages: [], best: [0, 0], cost: 0, seed: 1 });
  }

  random(limit) {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed % limit;
  }

  // More lines may only be those of a failure, so every other try goes on from a lead with few changes.
  promise({ score, tries, changed }) {
    const stage = this.stages.filter((each) => each <= score[0]).length - Math.floor(tries / TRIES_FOR_A_STAGE);
    return [stage, (this.tried.size % 2 ? score[1] : -changed.size) - tries / TRIES_FOR_A_LINE];
  }

  // Undefined once nothing is left to vary.
  next() {
    if (!this.tried.size) return this.tried.add(''), new Map();
    while ((this.leads = this.leads.filter(({ tries, changes }) => tries < 3 * changes.length)).length) {
      const lead = this.leads.reduce((best, each) => (compare(this.promise(each), this.promise(best)) >= 0 ? each : best));
      // First each change alone, then some together.
      const places = lead.tries < lead.changes.length ? [lead.tries] : [0, 1, 2].map(() => this.random(1 + this.random(lead.changes.length)));
      lead.tries++;
      const changed = new Map([...lead.changed, ...places.map((at) => lead.changes[at])]);
      const name = [...changed].map(([key, option]) => `${key}=${typeof option} ${String(option)}`).sort().join();
      if (!this.tried.has(name)) return this.tried.add(name), changed;
    }
  }

  learn(trail, changed) {
    const score = trail.score();
    const seen = [...trail.seen, String(score)];
    const failure = `${score} ${[...trail.statements.keys()].at(-1)}`;
    const isNew = (each) => !this.seen.has(each);
    // An input that nothing asked for before is a gain too, unless the try fell back or keeps failing.
    const isStuck = this.failures.get(failure) >= GAINS_FOR_AN_ERROR * (trail.error ? 1 : 4);
    if (seen.some(isNew) || (compare(score, this.best) >= 0 && !isStuck && [...trail.asked.keys()].some(isNew))) {
      this.failures.set(failure, (this.failures.get(failure) ?? 0) + 1);
      for (const each of [...seen, ...trail.asked.keys()]) this.seen.add(each);
      if (!this.stages.includes(score[0])) this.stages.push(score[0]);
      if (score[0] >= this.best[0]) this.leads.push({ changed, score, changes: clues.changes(trail), tries: 0 });
    }
    if (compare(score, this.best) > 0) this.best = score;
  }
}

module.exports = { Search };
