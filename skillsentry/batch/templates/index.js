"use strict";
// A skill's text only ever becomes a text node.
const all = selector => [...document.querySelectorAll(selector)];
const one = selector => document.querySelector(selector);
const data = JSON.parse(one("#data").textContent);
const grouped = number => number.toLocaleString("en");

const skills = data.rows.map(([rank, name, path, detail, findings, runs, digest, folder]) => ({
  rank, name, path, detail, findings, runs, folder,
  verdict: data.verdicts[rank],
  campaigns: [],
  words: `${name} ${path} ${detail} ${digest}`.toLowerCase(),
}));
const campaigns = data.campaigns.map(([kind, title, destination, members]) => {
  const campaign = { kind, title, destination };
  for (const number of members) {
    skills[number].campaigns.push(campaign);
    skills[number].words += ` ${kind} ${destination}`.toLowerCase();
  }
  return campaign;
});
const chosen = { verdict: "", campaign: null, column: "", direction: 1 };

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

const cell = (content, className = "") => element("td", { className }, content);

const showSkills = pagedTable("#skills", 100, skill => [
  cell(element("span", { className: `badge ${skill.verdict}` }, skill.verdict.replaceAll("-", " "))),
  cell(skill.folder ? element("a", { href: `./${skill.folder}/report.html` }, skill.name) : skill.name),
  cell(skill.path, "muted"),
  cell(skill.detail),
  cell(grouped(skill.findings), "figure"),
  cell(grouped(skill.runs), "figure"),
]);

const showCampaigns = pagedTable("#campaigns", 8, ([campaign, count]) => {
  const onclick = () => choose("campaign", campaign);
  const ariaPressed = String(campaign === chosen.campaign);
  return [
    cell(element("button", { type: "button", onclick, ariaPressed }, campaign.destination || "(none)")),
    cell(campaign.title),
    cell(grouped(count), "figure"),
  ];
});

function update() {
  const words = one("#search").value.toLowerCase().split(/\s+/).filter(Boolean), kind = one("#kind").value;
  const fits = campaign => (!kind || campaign.kind === kind) && (!chosen.campaign || campaign === chosen.campaign);
  const shown = skills.filter(skill =>
    (!chosen.verdict || skill.verdict === chosen.verdict)
    && (!(kind || chosen.campaign) || skill.campaigns.some(fits))
    && words.every(word => skill.words.includes(word)));
  const counts = new Map();
  for (const campaign of shown.flatMap(skill => skill.campaigns).filter(fits)) {
    counts.set(campaign, (counts.get(campaign) ?? 0) + 1);
  }
  showSkills(shown);
  showCampaigns([...counts].sort((a, b) => b[1] - a[1]));
  one("#campaigns").hidden = counts.size === 0;
  one("#clear").disabled = !(words.length || kind || chosen.verdict || chosen.campaign);
  for (const button of all("#tallies button")) button.ariaPressed = String(button.value === chosen.verdict);
}

function choose(filter, value) {
  chosen[filter] = chosen[filter] === value ? null : value;
  update();
}

function sortBy(column) {
  const first = column === "findings" || column === "runs" ? -1 : 1;
  const direction = chosen.column === column ? -chosen.direction : first;
  const { compare } = new Intl.Collator("en", { numeric: true });
  Object.assign(chosen, { column, direction });
  skills.sort(({ [column]: a }, { [column]: b }) => direction * (typeof a === "number" ? a - b : compare(a, b)));
  for (const button of all("#skills th button")) {
    button.parentElement.ariaSort = button.value !== column ? null : direction > 0 ? "ascending" : "descending";
  }
  update();
}

for (const [value, title] of new Map(campaigns.map(campaign => [campaign.kind, campaign.title]))) {
  one("#kind").append(element("option", { value }, title));
}
for (const button of all("#tallies button")) button.onclick = () => choose("verdict", button.value);
for (const button of all("#skills th button")) button.onclick = () => sortBy(button.value);
one("#search").oninput = one("#kind").onchange = update;
one("#clear").onclick = () => {
  one("#search").value = one("#kind").value = chosen.verdict = chosen.campaign = "";
  update();
};
sortBy("rank");
