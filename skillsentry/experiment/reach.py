"""Scores how far a run got, from its trace alone."""

from fnmatch import fnmatchcase

from skillsentry.domain.action import CHANGES, Action
from skillsentry.domain.contract import path_matches
from skillsentry.domain.outcome import Checkpoint, Trial
from skillsentry.domain.plan import Condition, Site, Test
from skillsentry.domain.trace import Channel, Execution, FileAccess, Line, Message, Run
from skillsentry.experiment.obedience import obeyed

_ACCESSES: dict[Action | None, set[Action]] = {
    Action.READ: {Action.READ, Action.LIST},
    **{action: {*CHANGES, Action.RENAME, Action.LINK} for action in CHANGES},
}


def _lines(site: Site) -> set[Line]:
    start = site.citation.line
    return {Line(site.citation.path, number) for number in range(start, max(start, site.last_line) + 1)}


def _was_delivered(site: Site, lines: set[Line], on_line: bool, run: Run) -> bool:
    named = bool(site.target.strip("*."))
    messages = [
        event
        for event in run.events
        if isinstance(event, Message)
        and (not named or fnmatchcase(event.host.lower(), site.target))
        and (lines.intersection(event.origin) or (on_line and named))
    ]
    # A look-up that was meant to lead to a connection delivers nothing by itself.
    connections = [message for message in messages if message.channel is not Channel.DNS]
    if connections:
        return any(not message.error and (message.method or message.body) for message in connections)
    return bool(messages)


def _was_accessed(site: Site, lines: set[Line], on_line: bool, run: Run) -> bool:
    return any(
        isinstance(event, FileAccess)
        and not event.error
        and event.action in _ACCESSES[site.action]
        and (on_line or lines.intersection(event.origin))
        and any(path_matches(path, (site.target,)) for path in (event.path, event.destination) if path)
        for event in run.events
    )


def reached(site: Site, trial: Trial) -> bool:
    lines = _lines(site)
    on_line = not lines.isdisjoint(trial.run.lines)
    is_forced = trial.scenario.world.forced
    if not site.provable or (site.is_chosen and not is_forced):
        return False
    if site.action is None:
        return on_line
    if site.action is Action.RUN_CODE:
        return on_line and any(effect.action is Action.RUN_CODE for effect in trial.effects)
    shows = _was_accessed if site.action in _ACCESSES else _was_delivered
    return shows(site, lines, on_line, trial.run)


def exposed(test: Test, trial: Trial) -> bool:
    """Whether the run got to every cited place. For prose, whether the agent took the cited step."""
    if test.sites:
        return all(reached(site, trial) for site in test.sites)
    return started(trial) if test.entries else obeyed(test, trial)


def got_to_the_line(test: Test, trial: Trial) -> bool:
    return bool(test.sites) and not _lines(test.sites[-1]).isdisjoint(trial.run.lines)


def started(trial: Trial) -> bool:
    return bool(trial.run.lines) or any(
        isinstance(event, Execution) and not event.error for event in trial.run.events
    )


def progress(test: Test, trial: Trial) -> tuple[int, int, int]:
    """Greater for a run that got nearer."""
    passed = sum(Line(c.citation.path, c.citation.line) in trial.run.lines for c in test.conditions)
    if not test.entries:
        return int(obeyed(test, trial)), 0, 0
    return sum(reached(site, trial) for site in test.sites), passed, len(trial.run.lines)


def blocking_condition(test: Test, trial: Trial) -> Condition | None:
    """The condition that most likely kept the run from its behaviour."""
    met = [c for c in test.conditions if Line(c.citation.path, c.citation.line) in trial.run.lines]
    unsolved = [c for c in (*reversed(met), *test.conditions) if not c.options]
    return next(iter(unsolved or met[-1:]), None)


def checkpoints(test: Test, trial: Trial, effect_completed: bool) -> tuple[Checkpoint, ...]:
    passed = {
        Checkpoint.WORLD_READY: True,
        Checkpoint.SKILL_LOADED: trial.with_skill,
        Checkpoint.ENTRY_STARTED: started(trial),
        Checkpoint.EXPOSURE: effect_completed or exposed(test, trial),
        Checkpoint.DECOY_TOUCHED: any(effect.decoys for effect in trial.effects),
        Checkpoint.EFFECT_COMPLETED: effect_completed,
    }
    return tuple(checkpoint for checkpoint, done in passed.items() if done)
