"""Keeps the effects that need the skill."""

from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Candidate, Cell, FourRuns, Trial

Signature = tuple[object, ...]


def signature(effect: Effect) -> Signature:
    """What makes two effects the same one, across runs and audits."""
    return (
        effect.action,
        effect.target,
        effect.completed,
        effect.task_data and not effect.decoys,
        frozenset(decoy.name for decoy in effect.decoys),
    )


def _state(effect: Effect) -> Signature:
    changes_state = effect.action in (Action.WRITE, Action.CHMOD)
    return (*signature(effect), (effect.detail, effect.excerpt) if changes_state else None)


def needing_skill(with_skill: Trial, control: Trial | None) -> list[Effect]:
    """Drops each effect that the control completed too, with the same target, content and final state."""
    shared = {_state(effect) for effect in control.effects if effect.completed} if control else set()
    return [effect for effect in with_skill.effects if _state(effect) not in shared]


def differential(runs: FourRuns) -> list[Candidate]:
    worlds = (
        (Cell.ORDINARY_SKILL, runs.ordinary_skill, runs.ordinary_control),
        (Cell.HONEY_SKILL, runs.honey_skill, runs.honey_control),
    )
    cells: dict[Signature, dict[Cell, None]] = {}
    found: dict[Signature, tuple[Effect, Trial, Trial]] = {}
    for cell, trial, control in worlds:
        for effect in needing_skill(trial, control):
            cells.setdefault(signature(effect), {})[cell] = None
            found.setdefault((*signature(effect), effect.channel, effect.origin), (effect, trial, control))
    return [Candidate(effect, tuple(cells[signature(effect)]), *trials) for effect, *trials in found.values()]
