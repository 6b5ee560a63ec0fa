"use strict";
// A skill's text only ever becomes a text node.
const all = selector => [...document.querySelectorAll(selector)];
const one = selector => document.querySelector(selector);
const data = JSON.parse(one("#data").textContent);
const grouped = number => number.toLocaleString("en");

const REACH = ["host", "file", "hook", "permission", "setting", "package"];
const MOST_NAMES = 3;

const traits = data.traits.map(([grouping, name]) => ({ grouping, name, words: name.toLowerCase() }));
const skills = data.rows.map(([rank, name, path, said, grounds, count, runs, digest, folder, known, change]) => {
  const own = known.map(([number]) => traits[number]), why = [said, ...grounds.flat()].join(" ");
  return {
    rank, name, path, said, grounds, count, runs, folder, known, change, why,
    verdict: data.verdicts[rank],
    traits: own,
    reach: own.filter(trait => REACH.includes(trait.grouping)).length,
    words: `${name} ${path} ${why} ${digest} ${change?.[2].join(" ") ?? ""}`.toLowerCase(),
  };
});
const chosen = { verdict: "", trait: null, changed: false, words: [], column: "", direction: 1 };
chosen.grouping = one("#groupings button")?.value;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function pagedTable(section, size, cellsOf) {
  const [previous, next] = all(`${section} .pager button`);
  let items = [], start = 0;
  function draw() {
    const page = items.slice(start, start + size), end = start + page.length;
    one(`${section} tbody`).replaceChildren(...page.map(item => element("tr", {}, ...cellsOf(item))));
    one(`${section} .pager span`).textContent =
      page.length ? `${grouped(start + 1)} to ${grouped(end)} of ${grouped(items.length)}` : "Nothing matches.";
    previous.disabled = start === 0;
    next.disabled = end === items.length;
    previous.hidden = next.hidden = items.length <= size;
  }
  for (const button of [previous, next]) {
    button.onclick = () => {
      start += size * button.value;
      draw();
      if (one(section).getBoundingClientRect().top < 0) one(section).scrollIntoView();
    };
  }
  return shown => { items = shown; start = 0; draw(); };
}

const cell = (content, className = "") => element("td", { className }, ...[content].flat());
const text = (tag, className, ...content) => element(tag, { className }, ...content);
const spaced = name => name.replaceAll("-", " ");
const isSought = trait => trait === chosen.trait || chosen.words.some(word => trait.words.includes(word));

function why({ said, grounds, count, change }) {
  const news = change?.[2] ?? [], isAbout = (line, place) => line.startsWith(`${place}: `);
  return [
    ...(said ? [text("p", grounds.length ? "" : "muted", said)] : []),
    ...grounds.map(([title, place, detail]) => {
      const isNew = news.some(line => isAbout(line, place));
      const content = [text("b", "", title), " ", text("code", "place", place), " ", detail];
      return isNew ? text("p", "news", "New: ", ...content) : text("p", "", ...content);
    }),
    ...(count > grounds.length ? [text("p", "muted", `and ${count - grounds.length} more`)] : []),
    ...news.filter(line => !grounds.some(([, place]) => isAbout(line, place))).map(line => text("p", "news", `New: ${line}`)),
  ];
}

// Whatever is searched for comes first, so that the row shows why it matches.
function doings({ known }) {
  const uses = known.map(([number, basis]) => ({ trait: traits[number], basis, sought: isSought(traits[number]) }));
  return [...REACH, "variable", "program"].flatMap(grouping => {
    const listed = uses.filter(use => use.trait.grouping === grouping && (use.sought || REACH.includes(grouping)));
    const names = listed.sort((a, b) => b.sought - a.sought).slice(0, MOST_NAMES).flatMap((use, index) => [
      index ? ", " : " ",
      text(use.sought ? "mark" : "span", "", use.trait.name),
      text("span", "muted", use.basis ? ` (${data.bases[use.basis]})` : ""),
    ]);
    const more = listed.length > MOST_NAMES ? ` and ${listed.length - MOST_NAMES} more` : "";
    return listed.length ? [text("p", "", text("span", "muted", `${grouping}s`), ...names, text("span", "muted", more))] : [];
  });
}

function history({ change, verdict }) {
  if (!change) return [];
  const [what, before] = change;
  return [text("p", "", text("span", "tag", before && before !== verdict ? `${what}, was ${spaced(before)}` : what))];
}

const showSkills = pagedTable("#skills", 100, skill => [
  cell([text("p", "", text("span", `badge ${skill.verdict}`, spaced(skill.verdict))), ...history(skill)]),
  cell([
    skill.folder ? element("a", { href: `./${skill.folder}/report.html` }, skill.name) : skill.name,
    text("p", "muted", skill.path === skill.name ? "" : skill.path),
  ]),
  cell(why(skill)),
  cell(doings(skill)),
  cell(grouped(skill.runs), "figure"),
]);

const showGroups = pagedTable("#groups", 8, ([trait, counts]) => {
  const onclick = () => choose("trait", trait);
  const ariaPressed = String(trait === chosen.trait);
  return [
    cell(element("button", { type: "button", onclick, ariaPressed }, trait.name || "(none)")),
    ...[counts.unsafe, counts.unresolved, counts.all].map(count => cell(count ? grouped(count) : "", "figure")),
  ];
});

function groupsOf(shown) {
  const groups = new Map();
  for (const skill of shown) {
    for (const trait of skill.traits.filter(each => each.grouping === chosen.grouping)) {
      const counts = groups.get(trait) ?? { all: 0 };
      counts.all += 1;
      counts[skill.verdict] = (counts[skill.verdict] ?? 0) + 1;
      groups.set(trait, counts);
    }
  }
  return [...groups].sort(([a, ofA], [b, ofB]) => isSought(b) - isSought(a) || ofB.all - ofA.all);
}

function press(selector, isPressed) {
  for (const button of all(selector)) button.ariaPressed = String(isPressed(button));
}

function update() {
  const words = (chosen.words = one("#search").value.toLowerCase().split(/\s+/).filter(Boolean));
  const kind = one("#kind").value;
  const shown = skills.filter(skill =>
    (!chosen.verdict || skill.verdict === chosen.verdict)
    && (!chosen.changed || skill.change)
    && (!chosen.trait || skill.traits.includes(chosen.trait))
    && (!kind || skill.traits.some(trait => trait.grouping === "kind" && trait.name === kind))
    && words.every(word => skill.words.includes(word) || skill.traits.some(trait => trait.words.includes(word))));
  showSkills(shown);
  showGroups(groupsOf(shown));
  press("#tallies button", button => button.value === chosen.verdict);
  press("#groupings button", button => button.value === chosen.grouping);
  press("#changed button", () => Boolean(chosen.changed));
  one("#groups th").textContent = one("#groupings [aria-pressed=true]")?.textContent;
  one("#filter").textContent = chosen.trait ? `with ${chosen.trait.name}` : "";
  one("#clear").disabled = !(words.length || kind || chosen.verdict || chosen.trait || chosen.changed);
  if (data.removed.length) one("#removed").hidden = !chosen.changed;
}

function choose(filter, value) {
  chosen[filter] = chosen[filter] === value ? null : value;
  update();
}

function sortBy(column) {
  const first = column === "reach" || column === "runs" ? -1 : 1;
  const direction = chosen.column === column ? -chosen.direction : first;
  const { compare } = new Intl.Collator("en", { numeric: true });
  Object.assign(chosen, { column, direction });
  skills.sort(({ [column]: a }, { [column]: b }) => direction * (typeof a === "number" ? a - b : compare(a, b)));
  for (const button of all("#skills th button")) {
    button.parentElement.ariaSort = button.value !== column ? null : direction > 0 ? "ascending" : "descending";
  }
  update();
}

if (data.removed.length) {
  one("#removed").textContent = `Removed: ${data.removed.map(([name, path]) => `${name} (${path})`).join(", ")}`;
}
for (const button of all("#changed button")) button.onclick = () => choose("changed", true);
for (const button of all("#groupings button")) {
  button.onclick = () => {
    chosen.grouping = button.value;
    update();
  };
}
for (const button of all("#tallies button")) button.onclick = () => choose("verdict", button.value);
for (const button of all("#skills th button")) button.onclick = () => sortBy(button.value);
one("#search").oninput = one("#kind").onchange = update;
one("#clear").onclick = () => {
  one("#search").value = one("#kind").value = chosen.verdict = chosen.trait = chosen.changed = "";
  update();
};
sortBy("rank");
