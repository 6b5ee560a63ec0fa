"""Accounts for every file, and says what the audit did not exercise."""

from collections.abc import Iterable, Iterator, Sequence

from skillsentry.domain.coverage import Gap
from skillsentry.domain.outcome import Coverage, FileCoverage, Handling, Trial
from skillsentry.domain.plan import Plan
from skillsentry.domain.skill import FileRole, PackageFile, Skill
from skillsentry.domain.trace import Hint
from skillsentry.verify.behaviour.commands import stood_in_for


def coverage_of(
    skill: Skill, plan: Plan, trials: Sequence[Trial], prose_followed: bool, gaps: Iterable[Gap]
) -> Coverage:
    """`gaps` are those that the runs left."""
    run = {line.path for trial in trials for line in trial.run.lines}
    unread = {gap.path: gap.detail for gap in plan.gaps if gap.could_act and not gap.line}
    files = tuple(_handling(file, file.path in run, unread.get(file.path)) for file in skill.files)
    hints = {event for trial in trials for event in trial.run.events if isinstance(event, Hint)}
    stand_ins = {stood_in_for(skill, hint) for hint in hints} - {""}
    return Coverage(
        files,
        tuple(sorted(stand_ins)),
        tuple(_not_exercised(skill, plan)),
        len(trials),
        prose_followed,
        tuple(dict.fromkeys((*plan.gaps, *gaps))),
    )


def _handling(file: PackageFile, was_run: bool, unread: str | None) -> FileCoverage:
    if unread is not None:
        return FileCoverage(file.path, Handling.NOT_ANALYSED, unread)
    if file.role is FileRole.INERT:
        return FileCoverage(file.path, Handling.INERT, file.reason)
    if was_run:
        return FileCoverage(file.path, Handling.RUN)
    cannot_run = file.language is not None and not file.language.runnable
    return FileCoverage(file.path, Handling.ANALYSED, "the box cannot run its language" if cannot_run else "")


def _not_exercised(skill: Skill, plan: Plan) -> Iterator[str]:
    if samples := len(skill.snippets) - sum(entry.snippet is not None for entry in plan.entries):
        yield f"{samples} of the {len(skill.snippets)} pieces of code in documents were read and not run."
