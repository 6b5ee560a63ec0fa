'use strict';
// The monitor's clock, on which the box's own waits run.

const { openSync, readSync } = require('fs');

const LAG = 100; // milliseconds by which it can be behind
let file;

// The milliseconds that this run has computed or slept. A busy machine does not add to them.
function spent() {
  const digits = Buffer.alloc(8);
  readSync((file ??= openSync('/etc/runtime/spent')), digits, 0, digits.length, 0);
  return Number(digits.toString());
}

module.exports = { LAG, spent };
