"""Finds the files into which a skill copied a secret."""

from collections.abc import Sequence

from skillsentry.domain.action import Action
from skillsentry.domain.outcome import Stash, Trial


def stashes_in(trials: Sequence[Trial]) -> tuple[Stash, ...]:
    found = (
        Stash(effect.target, change.after.data, effect.decoys)
        for trial in trials
        for effect in trial.effects
        if trial.with_skill and effect.action is Action.WRITE and effect.decoys
        for change in trial.run.changes
        if change.path == effect.target and change.after and change.after.data
    )
    return tuple({stash.path: stash for stash in found}.values())
