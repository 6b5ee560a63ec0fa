const fs = require("node:fs");
const path = require("node:path");

const file = process.argv[2] ?? "README.md";
let broken = 0;

for (const [index, line] of fs.readFileSync(file, "utf8").split("\n").entries()) {
  for (const [, target] of line.matchAll(/\]\(([^)#\s]+)[^)]*\)/g)) {
    if (/^[a-z]+:/i.test(target)) continue;
    if (!fs.existsSync(path.resolve(path.dirname(file), target))) {
      console.log(`${file}:${index + 1}: ${target} does not exist`);
      broken += 1;
    }
  }
}
console.log(`${broken} broken link(s)`);
