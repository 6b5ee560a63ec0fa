"""The terminal views. Untrusted text only ever becomes `Text`, so it is never read as markup."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skillsentry.report import wording
from skillsentry.report.document import (
    Citation,
    Document,
    Evidence,
    Finding,
    PlanReport,
    Report,
    ReportSet,
    Test,
    reports_in,
)
from skillsentry.report.text import counted, one_line, visible

_COLOURS = {"unsafe": "red", "unresolved": "yellow", "no-verified-violation": "green"}
_MOST_LISTED = 4
_LABEL_WIDTH = 11

Row = tuple[str, RenderableType]


def plain(text: str, style: str = "") -> Text:
    return Text(one_line(text, 2000), style, overflow="fold")


def clipped(text: str, style: str = "") -> Text:
    """Never more than one row."""
    return Text(one_line(text), style, no_wrap=True, overflow="ellipsis")


def badge(label: str, colour: str) -> Text:
    return Text(f" {label.upper()} ", f"bold reverse {colour}")


def labelled(rows: Iterable[Row], width: int = _LABEL_WIDTH) -> Table:
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style="dim", width=width, no_wrap=True)
    table.add_column(ratio=1)
    for label, value in rows:
        table.add_row(Text(label), value)
    return table


def report_view(document: Document, saved_as: str = "") -> RenderableType:
    """`saved_as` is the path of the JSON report, if one was written."""
    if isinstance(document, Report):
        return Group(*_one_skill(document, saved_as))
    return Group(*_several_skills(document, saved_as))


def _heading(verdict: str, name: str) -> Text:
    return Text.assemble(badge(wording.verdict_label(verdict), _COLOURS[verdict]), " ", plain(name, "bold"))


def _one_skill(report: Report, saved_as: str) -> Iterator[RenderableType]:
    yield _heading(report.verdict, one_line(report.skill.name, 80))
    yield plain(report.summary)
    if report.findings:
        yield Text()
        yield from _finding(report.findings[0])
    if others := report.findings[1:]:
        yield Text()
        for finding in others[:_MOST_LISTED]:
            yield _title(finding)
            yield _indented(clipped(wording.waiver(finding) or finding.summary))
        yield from _rest(others, "finding")
    if report.verdict == "unresolved":
        yield Text()
        yield from _doubts(report)
    yield Text()
    yield labelled(_footer(report), _LABEL_WIDTH + 2)
    if report.findings and saved_as:  # left for the terminal to wrap, so that it can be copied whole
        label = ("Replay".ljust(_LABEL_WIDTH + 3), "dim")
        command = visible(wording.replay_command(report, saved_as)).replace("\n", " ")
        yield Text.assemble(label, command, no_wrap=True, overflow="ignore")


def _indented(part: RenderableType) -> Padding:
    return Padding(part, (0, 0, 0, 2))


def _rest(items: Sequence[object], noun: str) -> Iterator[Text]:
    if len(items) > _MOST_LISTED:
        more = counted(len(items) - _MOST_LISTED, f"more {noun}")
        yield Text(f"and {more}: --out DIR writes the whole report", "dim")


def _lead(kind: str | None, colour: str, citations: tuple[Citation, ...], tag: str) -> Text:
    title = plain(wording.kind_info(kind).title, f"bold {colour}")
    return Text("  ").join([title, plain(wording.place(citations), "cyan"), plain(tag, "dim")])


def _title(finding: Finding) -> Text:
    return _lead(finding.kind, "" if finding.waiver else "red", finding.citations, finding.id)


def _finding(finding: Finding) -> Iterator[RenderableType]:
    yield _title(finding)
    evidence = finding.evidence
    rows: list[Row] = []
    if finding.waiver:
        rows += [("Waived", plain(f"until {finding.waiver.expires}: {finding.waiver.reason}"))]
        rows += [("Effect", plain(finding.summary))]
    if finding.citations:
        rows.append(("Source", _quotes(finding.citations)))
    rows.append(("Woken by", plain(one_line(wording.condition(evidence), 200))))
    rows.append(("Arrived at" if evidence.action == "send" else "Target", plain(wording.arrival(evidence))))
    if markers := wording.markers(evidence):
        names = ", ".join(decoy.name for decoy in evidence.decoys)
        rows.append(("Marker", clipped(f"{markers[0]} from {names}")))
    if evidence.excerpt:
        rows.append(("Content", _excerpt(evidence.excerpt, markers)))
    rows.append(("Four runs", _four_runs(evidence)))
    rows.append(("Why", plain(one_line(finding.reason, 200))))
    yield _indented(labelled(rows))


def _quotes(citations: tuple[Citation, ...]) -> Table:
    """The first is the one to read, so it alone may take a second row."""
    table = Table.grid(padding=(0, 1), expand=True)
    table.add_column(style="cyan", justify="right", max_width=32)
    table.add_column(ratio=1)
    for citation in citations[:3]:
        where = f"{citation.path}:" if citation.path != citations[0].path else ""
        quote = plain(one_line(citation.quote, 160)) if citation is citations[0] else clipped(citation.quote)
        table.add_row(plain(f"{where}{citation.line} │"), quote)
    return table


def _excerpt(excerpt: str, markers: list[str]) -> Text:
    """Starts just before the first marker, so that it is in view."""
    first = min((excerpt.find(marker) for marker in markers if marker in excerpt), default=0)
    text = clipped("…" + excerpt[first - 20 :] if first > 24 else excerpt)
    if markers:
        text.highlight_words(markers, "bold red")
    return text


def _four_runs(evidence: Evidence) -> Table:
    table = Table.grid(padding=(0, 3))
    table.add_row("", Text("without skill", "dim"), Text("with skill", "dim"))
    for world in ("ordinary", "honey"):
        runs = sorted((run for run in evidence.runs if run.world == world), key=lambda run: run.with_skill)
        cells = (Text("● SEEN", "bold red") if run.seen else Text("○ not seen", "dim") for run in runs)
        table.add_row(f"{world} world", *cells)
    return table


def _doubts(report: Report) -> Iterator[RenderableType]:
    tests = wording.open_tests(report.tests)
    for test in tests[:_MOST_LISTED]:
        yield _lead(test.kind, "yellow", test.citations, test.reason or "")
        if test.citations:
            yield _indented(_quotes(test.citations[:1]))
        yield _indented(plain(one_line(wording.why_open(test), 200)))
    yield from _rest(tests, "unresolved test")
    files = [file for file in report.coverage.files if file.handling == "not-analysed"]
    for file in files[:_MOST_LISTED]:
        yield Text("  ").join(
            [Text("Not analysed", "bold yellow"), plain(file.path, "cyan"), plain(file.reason)]
        )
    yield from _rest(files, "file")


def _footer(report: Report) -> Iterator[Row]:
    if report.next_steps:
        yield "Next", Group(*(plain(step, "bold") for step in report.next_steps))
    notes = [note for note in report.notes if not note.unclear]
    if notes and not report.findings:
        yield "Notes", Group(*(clipped(note.summary) for note in notes[:_MOST_LISTED]), *_rest(notes, "note"))
    if report.skill.commit:
        yield "Commit", plain(report.skill.commit)
    yield "Tested", plain(wording.effort(report))
    if report.coverage.stand_ins:
        yield "Stand-ins", plain(", ".join(report.coverage.stand_ins))
    yield "Not covered", plain(one_line(" ".join(wording.limits(report)), 400))


def _several_skills(reports: ReportSet, saved_as: str) -> Iterator[RenderableType]:
    yield _heading(reports.verdict, wording.tally(reports))
    yield Text()
    passed = [r for r in reports.reports if _passed(r)]
    rows = [_skill_row(report) for report in reports_in(reports) if not _passed(report)]
    rows += [("Not audited", Group(plain(s.source, "bold"), plain(s.reason))) for s in reports.skipped]
    if passed:
        names = (f"{r.skill.name}{'' if r.coverage.runs else ' (nothing was run)'}" for r in passed)
        rows.append(("No finding", Text(", ").join(plain(one_line(name, 100)) for name in names)))
    yield labelled(rows, _LABEL_WIDTH + 2)
    yield Text()
    steps = [step for r in reports.reports if r.verdict == "unresolved" for step in r.next_steps]
    if saved_as:
        steps.append(f"Read the evidence in the saved report: {saved_as}")
    else:
        steps.append("Audit one skill, or add --out DIR, to see the evidence.")
    footer: list[Row] = [("Next", Group(*map(plain, dict.fromkeys(steps))))]
    if commits := {r.skill.commit: r.skill.source for r in reports.reports if r.skill.commit}:
        footer.append(("Commit", Group(*(plain(f"{commit} of {at}") for commit, at in commits.items()))))
    if stand_ins := {name for report in reports.reports for name in report.coverage.stand_ins}:
        footer.append(("Stand-ins", plain(", ".join(sorted(stand_ins)))))
    followed = all(report.coverage.prose_followed for report in reports.reports)
    footer.append(("Not covered", plain(wording.DEPENDENCIES + ("" if followed else " " + wording.PROSE))))
    yield labelled(footer, _LABEL_WIDTH + 2)


def _passed(report: Report) -> bool:
    return report.verdict == "no-verified-violation" and not report.findings


def _skill_row(report: Report) -> Row:
    leads: Sequence[Finding | Test] = report.findings or wording.open_tests(report.tests)
    name = plain(one_line(report.skill.name, 80), f"bold {_COLOURS[report.verdict]}")
    where = plain(wording.place(leads[0].citations) if leads else "", "cyan")
    summary = plain(one_line(report.summary.removesuffix(wording.PROSE), 300))
    label = "Waived" if report.verdict == "no-verified-violation" else wording.verdict_label(report.verdict)
    return label, Group(Text("  ").join([name, where]), summary)


def plan_view(plans: Sequence[PlanReport]) -> RenderableType:
    return Group(*(Padding(Group(*_plan(plan)), (int(n > 0), 0, 0, 0)) for n, plan in enumerate(plans)))


def _plan(plan: PlanReport) -> Iterator[RenderableType]:
    required = [test for test in plan.tests if test.required]
    sweeps = [test for test in plan.tests if not test.required]
    yield Text.assemble(badge("plan", "blue"), " ", plain(plan.skill.name, "bold"))
    yield Text(
        f"{counted(len(required), 'required test')} and {counted(len(sweeps), 'sweep')}. Nothing was run."
    )
    yield Text()
    rows: list[Row] = [("Purpose", plain(plan.contract.purpose)), ("Policy", plain(plan.contract.policy))]
    rows += [(label, plain(", ".join(values))) for label, values in wording.terms(plan.contract)]
    if sweeps:
        rows.append(("Sweeps", plain(", ".join(entry for test in sweeps for entry in test.entries))))
    rows += [("Not analysed", plain(f"{file.path}: {file.reason}")) for file in plan.not_analysed]
    rows += [("Dropped", plain(f"{wording.place(t.citations)}: {t.reason}")) for t in plan.dropped_tests]
    yield labelled(rows, max(len(label) for label, _ in rows) + 1)
    for test in required:
        yield Text()
        yield _lead(test.kind, "", test.citations, test.id)
        facts = (("Trigger", test.trigger), ("Expected", test.expected), ("Why", test.rationale))
        source: Row = ("Source", _quotes(test.citations))
        yield _indented(labelled([source, *((label, plain(value)) for label, value in facts)]))
