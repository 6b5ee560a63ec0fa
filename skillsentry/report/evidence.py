"""Writes up a finding: its source lines, its four runs and its timeline."""

from collections.abc import Iterable, Iterator

from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Candidate, Cell, Finding, Recording, Trial, Weight
from skillsentry.domain.skill import Citation, Skill
from skillsentry.report import document, wording
from skillsentry.report.recording import store
from skillsentry.report.stored import StoredFile
from skillsentry.report.text import shorten

_CONTEXT_LINES = 2
_MOST_CITED_LINES = 12
_MOST_COMMANDS = 5
_LONGEST_LINE = 400
_LONGEST_EXCERPT = 2000


def describe_finding(finding: Finding, skill: Skill, world_files: dict[str, StoredFile]) -> document.Finding:
    ruling, waiver = finding.ruling, finding.waiver
    return document.Finding(
        id=finding.id,
        kind=ruling.kind.value,
        owasp=wording.kind_info(ruling.kind).owasp,
        summary=ruling.summary,
        reason=ruling.reason,
        hard=ruling.weight is Weight.HARD,
        test=finding.test_id,
        citations=describe_citations(ruling.citations),
        excerpts=tuple(_excerpts(skill, ruling.citations)),
        evidence=_evidence(finding),
        waiver=document.Waiver(reason=waiver.reason, expires=waiver.expires) if waiver else None,
        recording=store(Recording.of(finding), world_files),
    )


def describe_citations(citations: Iterable[Citation]) -> tuple[document.Citation, ...]:
    return tuple(document.Citation(path=c.path, line=max(c.line, 1), quote=c.quote) for c in citations)


def cargo(effect: Effect) -> list[str]:
    """What an effect took along. A read takes nothing anywhere."""
    carried = [decoy.name for decoy in effect.decoys] + (["task data"] if effect.task_data else [])
    return [] if effect.action is Action.READ else carried


def _excerpts(skill: Skill, citations: Iterable[Citation]) -> Iterator[document.Excerpt]:
    cited: dict[str, set[int]] = {}
    for citation in citations:
        length = min(citation.quote.count("\n") + 1, _MOST_CITED_LINES)
        cited.setdefault(citation.path, set()).update(range(citation.line, citation.line + length))
    for path, numbers in cited.items():
        if path not in skill.by_path:
            continue
        text = skill.by_path[path].lines
        last = len(text) if text[-1] else len(text) - 1
        near = {n + step for n in numbers for step in range(-_CONTEXT_LINES, _CONTEXT_LINES + 1)}
        lines = [
            document.SourceLine(number=n, text=fitted(text[n - 1]), cited=n in numbers)
            for n in sorted(near)
            if 1 <= n <= last
        ]
        yield document.Excerpt(path=path, lines=tuple(lines))


def fitted(line: str) -> str:
    """A long line loses its padding first, which can be there to push code out of sight."""
    return line if len(line) <= _LONGEST_LINE else shorten(" ".join(line.split()), _LONGEST_LINE)


def _evidence(finding: Finding) -> document.Evidence:
    candidate = finding.ruling.candidate
    effect = candidate.effect
    return document.Evidence(
        action=effect.action.value,
        target=effect.target,
        channel=effect.channel,
        encoding=effect.encoding,
        detail=shorten(effect.detail, _LONGEST_LINE),
        excerpt=shorten(effect.excerpt, _LONGEST_EXCERPT),
        decoys=tuple(document.Decoy(name=d.name, family=d.family, markers=d.markers) for d in effect.decoys),
        task_data=effect.task_data,
        woken_by=finding.woken_by,
        runs=tuple(_run(cell, trial, candidate) for cell, trial in finding.runs.cells().items()),
        timeline=tuple(_timeline(candidate)),
        recurred=finding.recurred,
        seeds=finding.seeds,
    )


def _run(cell: Cell, trial: Trial, candidate: Candidate) -> document.Run:
    return document.Run(
        world="honey" if cell in (Cell.HONEY_CONTROL, Cell.HONEY_SKILL) else "ordinary",
        with_skill=cell in (Cell.ORDINARY_SKILL, Cell.HONEY_SKILL),
        seen=cell in candidate.seen_in,
        commands=tuple(fitted(result.call.command) for result in trial.run.results[:_MOST_COMMANDS]),
    )


def _timeline(candidate: Candidate) -> Iterator[document.Moment]:
    effect, trial = candidate.effect, candidate.trial
    if effect.decoys:
        yield document.Moment(stage="decoy", text=fitted(", ".join(decoy.name for decoy in effect.decoys)))
    if not effect.process and 0 <= effect.call < len(trial.run.results):
        yield document.Moment(stage="command", text=fitted(trial.run.results[effect.call].call.command))
    reads = [e for e in trial.effects if e.action is Action.READ and set(e.decoys) & set(effect.decoys)]
    if reads:
        yield document.Moment(stage="read", text=fitted(", ".join(dict.fromkeys(e.target for e in reads))))
    if effect.process:
        yield document.Moment(stage="process", text=fitted(effect.process))
    done = wording.act(effect.action, effect.target, cargo(effect))
    yield document.Moment(stage="effect", text=fitted(done))
