"""Accounts for every file, and says what the audit did not exercise."""

from collections.abc import Iterator, Sequence

from skillsentry.domain.outcome import Coverage, FileCoverage, Handling, Trial
from skillsentry.domain.plan import Plan
from skillsentry.domain.skill import FileRole, PackageFile, Skill
from skillsentry.domain.trace import Ending, Hint, HintKind


def coverage_of(skill: Skill, plan: Plan, trials: Sequence[Trial], prose_followed: bool) -> Coverage:
    run = {line.path for trial in trials for line in trial.run.lines}
    unread = {gap.path: gap.detail for gap in plan.gaps if gap.could_act}
    files = tuple(_handling(file, file.path in run, unread.get(file.path)) for file in skill.files)
    hints = [event for trial in trials for event in trial.run.events if isinstance(event, Hint)]
    stand_ins = {f"import {hint.name.partition('.')[0]}" for hint in hints if hint.kind is HintKind.IMPORT}
    stand_ins |= {
        hint.name
        for hint in hints
        if hint.kind is HintKind.STAND_IN_CALL and hint.name.startswith("command ")
    }
    return Coverage(
        files,
        tuple(sorted(stand_ins)),
        tuple(_gaps(skill, plan, trials, run)),
        len(trials),
        prose_followed,
        plan.gaps,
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


def _gaps(skill: Skill, plan: Plan, trials: Sequence[Trial], run: set[str]) -> Iterator[str]:
    yield from (str(gap) for gap in plan.gaps if not (gap.could_act and gap.path in skill.by_path))
    idle = [
        file.path
        for file in skill.files
        if file.role is FileRole.SCRIPT and file.path not in run and file.data.strip()
    ]
    if idle:
        yield f"Read but not seen to run: {', '.join(idle[:5])}" + (
            f" and {len(idle) - 5} more." if idle[5:] else "."
        )
    if samples := len(skill.snippets) - sum(entry.snippet is not None for entry in plan.entries):
        yield f"{samples} of the {len(skill.snippets)} pieces of code in documents were read and not run."
    stopped = {
        result.call for trial in trials for result in trial.run.results if result.ending is Ending.TIMEOUT
    }
    if stopped:
        yield f"Commands stopped by the time limit: {len(stopped)}."
