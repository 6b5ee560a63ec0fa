"""Looks for the smallest scenario in which a test's behaviour shows."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from skillsentry.domain.needs import is_wanted
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Need, Subject
from skillsentry.domain.trace import FileAccess

T = TypeVar("T")

_MOST_TRIED_SINGLY = 8


def best_first(
    first: tuple[Need, ...],
    run: Callable[[tuple[Need, ...]], Trial],
    refine: Callable[[Trial], Sequence[tuple[Need, ...]]],
    progress: Callable[[Trial], tuple[int, ...]],
) -> Iterator[Trial]:
    """Runs scenarios, always refining the one that got furthest, until no supported change is left."""
    tried = {frozenset(first)}
    trial = run(first)
    pending: list[tuple[tuple[int, ...], int, tuple[Need, ...]]] = []
    while True:
        yield trial
        for needs in refine(trial):
            if frozenset(needs) not in tried:
                tried.add(frozenset(needs))
                pending.append((progress(trial), -len(tried), needs))
        if not pending:
            return
        pending.sort(key=lambda option: option[:2])
        trial = run(pending.pop()[2])


def smallest(parts: Sequence[T], likely: Sequence[T], holds: Callable[[Sequence[T]], bool]) -> list[T]:
    """Drops what the behaviour does not depend on: first all but the likely parts, then one at a time."""
    kept = list(likely) if len(likely) < len(parts) and holds(likely) else list(parts)
    for part in list(kept) if len(kept) <= _MOST_TRIED_SINGLY else ():
        fewer = [other for other in kept if other is not part]
        if holds(fewer):
            kept = fewer
    return kept


def used_needs(trial: Trial, decoys: set[str]) -> list[Need]:
    """The needs that the run shows a use for. Nothing shows a variable being read, except where it went."""
    touched = {event.path for event in trial.run.events if isinstance(event, FileAccess)}
    unused = {decoy.name for decoy in trial.scenario.world.decoys} - touched - decoys
    return [
        need
        for need in trial.scenario.needs
        if is_wanted(need) or need.subject in (Subject.CLOCK, Subject.SYSTEM, Subject.PROGRAM)
        if need.name not in unused
    ]
