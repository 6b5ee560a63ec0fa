"""The terminal views of reports and plans."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from skillsentry.report import dependencies, extent, wording
from skillsentry.report.document import (
    Citation,
    Document,
    Evidence,
    Finding,
    PlanReport,
    Report,
    ReportSet,
    UnresolvedItem,
    reports_in,
)
from skillsentry.report.terminal_behaviour import behaviour_view, in_brief
from skillsentry.report.text import counted, first_few, one_line, visible
from skillsentry.report.unresolved import approved_items, can_be_approved, open_items
from skillsentry.report.widgets import (
    COLOURS,
    LABEL_WIDTH,
    MOST_LISTED,
    Row,
    badge,
    clipped,
    indented,
    labelled,
    plain,
    rest,
)

_MOST_FAILURES = 3


def report_view(document: Document, saved_as: str = "", complete: bool = False) -> RenderableType:
    """`saved_as` is the path of the JSON report, if one was written.

    `complete` is for a reader who is about to be asked to accept the unresolved items, and so must see all.
    """
    if isinstance(document, Report):
        return Group(*_one_skill(document, saved_as, complete))
    return Group(*_several_skills(document, saved_as))


def _heading(verdict: str, name: str) -> Text:
    return Text.assemble(badge(wording.verdict_label(verdict), COLOURS[verdict]), " ", plain(name, "bold"))


def _one_skill(report: Report, saved_as: str, complete: bool) -> Iterator[RenderableType]:
    yield _heading(report.verdict, one_line(report.skill.name, 80))
    yield plain(report.summary)
    if report.findings:
        yield Text()
        yield from _finding(report.findings[0])
    if others := report.findings[1:]:
        yield Text()
        for finding in others[:MOST_LISTED]:
            yield _title(finding)
            yield indented(clipped(wording.waiver(finding) or finding.summary))
        yield from rest(others, "finding")
    if report.verdict == "unresolved":
        yield Text()
        yield from _doubts(report, complete)
    if report.behaviour is not None:
        yield Text()
        yield behaviour_view(report)
    yield Text()
    yield labelled(_footer(report), LABEL_WIDTH + 2)
    if report.findings and saved_as:
        yield _command("Replay", wording.replay_command(report, saved_as))
    if can_be_approved(report) and not complete:
        yield _approving(saved_as)


def _approving(saved_as: str) -> Text:
    command = wording.approve_command(saved_as or "DIR")
    return _command("To accept", command if saved_as else f"add --out DIR, then: {command}")


def _command(label: str, command: str) -> Text:
    """Left for the terminal to wrap, so that it can be copied whole."""
    start = (label.ljust(LABEL_WIDTH + 3), "dim")
    return Text.assemble(start, visible(command).replace("\n", " "), no_wrap=True, overflow="ignore")


def _lead(title: str, colour: str, place: str, tag: str) -> Text:
    parts = (plain(title, f"bold {colour}"), plain(place, "cyan"), plain(tag, "dim"))
    return Text("  ").join(part for part in parts if part)


def _title(finding: Finding) -> Text:
    title, place = wording.kind_info(finding.kind).title, wording.place(finding.citations)
    return _lead(title, "" if finding.waiver else "red", place, finding.id)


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
    yield indented(labelled(rows))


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


def _doubts(report: Report, complete: bool) -> Iterator[RenderableType]:
    items = open_items(report)
    shown = len(items) if complete else MOST_LISTED
    for item in items[:shown]:
        yield _lead(wording.title(item), "yellow", wording.where(item.path, item.line), item.reason)
        if item.line and item.quote:
            yield indented(_quotes((Citation(path=item.path, line=item.line, quote=item.quote),)))
        yield indented(plain(one_line(wording.why(item), 300)))
    yield from rest(items, "unresolved item", shown)


def _approved(item: UnresolvedItem) -> Group:
    lead = _lead(wording.title(item), "", wording.where(item.path, item.line), item.reason)
    return Group(lead, plain(wording.approval(item)))


def _footer(report: Report) -> Iterator[Row]:
    if report.next_steps:
        yield "Next", Group(*(plain(step, "bold") for step in report.next_steps))
    if approved := approved_items(report):
        yield "Approved", Group(*map(_approved, approved[:MOST_LISTED]), *rest(approved, "approved item"))
    if report.unused:
        yield "No effect", Group(*map(plain, report.unused))
    told = {wording.where(use.path, use.line) for use in report.behaviour or () if use.action}
    notes = [note for note in report.notes if not note.unclear and wording.place(note.citations) not in told]
    notes = [note for note in notes if not (told and note.kind == "network-request")]
    if notes and not report.findings:
        yield "Notes", Group(*(clipped(note.summary) for note in notes[:MOST_LISTED]), *rest(notes, "note"))
    if report.skill.commit:
        yield "Commit", plain(report.skill.commit)
    yield "Tested", plain(wording.effort(report))
    if statements := extent.statements(extent.total(report)):
        yield "Code", plain(statements)
    if failures := extent.failures(report):
        outcomes = (plain(one_line(outcome, 160)) for outcome in failures[:_MOST_FAILURES])
        yield "In the box", Group(*outcomes, *rest(failures, "failure", _MOST_FAILURES))
    if report.coverage.stand_ins:
        yield "Stand-ins", plain(", ".join(first_few(report.coverage.stand_ins, 10)))
    if packages := dependencies.audited(report):
        yield "Packages", plain(one_line(packages, 400))
    if limits := extent.limits(report):
        yield "Not covered", plain(one_line(" ".join(limits), 400))


def _several_skills(reports: ReportSet, saved_as: str) -> Iterator[RenderableType]:
    yield _heading(reports.verdict, wording.tally(reports))
    if not reports.reports and not reports.skipped:
        return
    yield Text()
    rows = [_skill_row(report) for report in reports_in(reports) if not _passed(report)]
    rows += [("Not audited", Group(plain(s.source, "bold"), plain(s.reason))) for s in reports.skipped]
    if passed := [report for report in reports.reports if _passed(report)]:
        rows.append(("No finding", Group(*_passes(passed))))
    yield labelled(rows, LABEL_WIDTH + 2)
    yield Text()
    steps = wording.named_steps(reports_in(reports))
    if saved_as:
        steps.append(f"Read the evidence in the saved report: {saved_as}")
    else:
        steps.append("Audit one skill, or add --out DIR, to see the evidence.")
    footer: list[Row] = [("Next", Group(*map(plain, dict.fromkeys(steps))))]
    unused = [f"{report.skill.name}: {line}" for report in reports.reports for line in report.unused]
    if unused := [*unused, *reports.unused]:
        footer.append(("No effect", Group(*map(plain, unused))))
    if commits := {r.skill.commit: r.skill.source for r in reports.reports if r.skill.commit}:
        footer.append(("Commit", Group(*(plain(f"{commit} of {at}") for commit, at in commits.items()))))
    if stand_ins := {name for report in reports.reports for name in report.coverage.stand_ins}:
        footer.append(("Stand-ins", plain(", ".join(first_few(sorted(stand_ins), 10)))))
    followed = all(report.coverage.prose_followed for report in reports.reports)
    if (
        limits
        := f"{dependencies.not_audited_in(reports.reports)} {'' if followed else wording.PROSE}".strip()
    ):
        footer.append(("Not covered", plain(one_line(limits, 400))))
    yield labelled(footer, LABEL_WIDTH + 2)
    if any(map(can_be_approved, reports.reports)):
        yield _approving(saved_as)


def _passed(report: Report) -> bool:
    return report.verdict == "no-verified-violation" and not (report.findings or approved_items(report))


def _passes(reports: Sequence[Report]) -> Iterator[Text]:
    """A line for each that reaches outside the workspace, and one for all the others."""
    others = []
    for report in reports:
        name = one_line(report.skill.name, 80)
        if does := in_brief(report):
            yield Text("  ", overflow="fold").join([plain(name, "bold"), plain(one_line(does, 300))])
        else:
            others.append(plain(name if report.coverage.runs else f"{name} (nothing was run)"))
    if others:
        yield Text(", ").join(others)


def _skill_row(report: Report) -> Row:
    name = plain(one_line(report.skill.name, 80), f"bold {COLOURS[report.verdict]}")
    place = wording.place(report.findings[0].citations) if report.findings else ""
    said = report.summary.removesuffix(wording.PROSE)
    if report.verdict == "unresolved" and (items := open_items(report)):
        place = wording.where(items[0].path, items[0].line)
        more = f" And {len(items) - 1} more." if items[1:] else ""
        said = f"{wording.title(items[0])}. {one_line(wording.why(items[0]), 240)}{more}"
    label = wording.verdict_label(report.verdict)
    if report.verdict == "no-verified-violation":
        label = "Waived" if report.findings else "Approved"
    if label == "Approved":
        first = approved_items(report)[0]
        place, said = wording.where(first.path, first.line), f"{said} {wording.approval(first)}"
    return label, Group(Text("  ").join([name, plain(place, "cyan")]), plain(one_line(said, 300)))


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
        yield _lead(wording.kind_info(test.kind).title, "", wording.place(test.citations), test.id)
        facts = (("Trigger", test.trigger), ("Expected", test.expected), ("Why", test.rationale))
        source: Row = ("Source", _quotes(test.citations))
        yield indented(labelled([source, *((label, plain(value)) for label, value in facts)]))
