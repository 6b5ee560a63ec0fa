"""Runs what a run left behind, on the machine as that run left it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Trial
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import Call, Run, StateChange
from skillsentry.domain.world import World, WorldFile
from skillsentry.experiment.effects import effects_of
from skillsentry.experiment.leftovers import Leftover, leftovers_of

_ROUNDS = 2  # what is left may leave something in its turn
_MOST_LEFTOVERS = 80
_SECONDS = 5.0

Perform = Callable[[World, Sequence[Call]], Run]


def with_leftovers(trial: Trial, skill: Skill, world: World, perform: Perform) -> Trial:
    """Adds their effects, each as one of the command and the lines that left the code."""
    run, effects, fired = trial.run, trial.effects, set[Leftover]()
    for _ in range(_ROUNDS):
        waiting = [leftover for leftover in leftovers_of(run, skill) if leftover not in fired]
        if not waiting:
            break
        fired.update(waiting)
        writes = {effect.target: effect for effect in effects if effect.action is Action.WRITE}
        world = _as_left(world, run.changes)
        calls = [Call(leftover.command, "{}", timeout=_SECONDS) for leftover in waiting[:_MOST_LEFTOVERS]]
        run = perform(world, calls)
        is_whole = len(run.results) == len(waiting)
        causes = [(leftover, writes.get(leftover.path)) for leftover in waiting]
        effects = tuple(_caused(e, *causes[e.call]) for e in effects_of(run, trial.scenario.world))
        events = (
            replace(event, call=write.call, origin=(*event.origin, *write.origin))
            for event in run.events
            if (write := causes[event.call][1])
        )
        leaving = {write.call for _, write in causes if write}
        doubt = run.incomplete or ("" if is_whole else "not all the code that it left behind could be run")
        whole = replace(
            trial.run, events=(*trial.run.events, *events), incomplete=trial.run.incomplete or doubt
        )
        trial = replace(
            trial, run=whole, effects=(*trial.effects, *effects), leaving_code=trial.leaving_code | leaving
        )
    return trial


def _caused(effect: Effect, leftover: Leftover, write: Effect | None) -> Effect:
    return replace(
        effect,
        call=write.call if write else 0,
        origin=(*effect.origin, *(write.origin if write else ())),
        package=write.package if write else effect.package,
        left_in=leftover.path,
        runs_elsewhere=leftover.runs_elsewhere or bool(write and write.runs_elsewhere),
    )


def _as_left(world: World, changes: Sequence[StateChange]) -> World:
    changed = {change.path for change in changes}
    kept = [file for file in world.files if file.path not in changed]
    for change in changes:
        if after := change.after:
            link = after.data.decode(errors="replace") if after.data and after.is_link else None
            kept.append(WorldFile(change.path, after.data, after.mode, link))
    return replace(world, files=tuple(kept))
