"""The uses that one run shows, noise and all."""

import posixpath
from collections.abc import Callable, Iterator

from skillsentry.domain.action import CHANGES, Action
from skillsentry.domain.behaviour import TASK_DATA, Aspect, Basis, Use
from skillsentry.domain.contract import path_matches
from skillsentry.domain.effect import Effect
from skillsentry.domain.exchange import HOST_CLIENT
from skillsentry.domain.outcome import Trial
from skillsentry.domain.trace import Execution, FileAccess, Hint, HintKind, Line
from skillsentry.verify.behaviour.commands import COMMAND
from skillsentry.verify.behaviour.packages import imported, installed_by
from skillsentry.verify.behaviour.routine import routine


def basis_of(trial: Trial) -> Basis:
    return Basis.FORCED if trial.scenario.world.forced else Basis.SEEN


def traced_uses(trial: Trial, is_ordered: Callable[[Line], bool]) -> Iterator[Use]:
    """Without what only a sample did, which we ran and nobody is told to."""

    def counts(origin: tuple[Line, ...]) -> bool:
        return not origin or any(map(is_ordered, origin))

    basis = basis_of(trial)
    for effect in (effect for effect in trial.effects if counts(effect.origin)):
        yield from _of_effect(effect, basis)
    for event in (event for event in trial.run.events if counts(event.origin)):
        place = _place(event.origin)
        if isinstance(event, FileAccess) and event.action in (Action.READ, Action.LIST):
            if not (event.error and basis is Basis.FORCED):  # forcing leads code to paths that nobody has
                yield Use(Aspect.FILE, event.path, basis, Action.READ, place=place)
        elif isinstance(event, FileAccess) and event.action is Action.MKDIR and not event.error:
            yield Use(Aspect.FILE, f"{event.path}/", basis, Action.WRITE, place=place)
        elif isinstance(event, Execution) and not _is_ours(event):
            yield Use(Aspect.PROGRAM, posixpath.basename(event.program), basis, place=place)
        elif isinstance(event, Hint):
            yield from _of_hint(event, basis, place)


def _is_ours(started: Execution) -> bool:
    """A part of the box, or the curl or Git with which its host goes about its own business."""
    is_hosts = posixpath.basename(started.program) in ("curl", "git") and HOST_CLIENT in " ".join(
        started.argv
    )
    return is_hosts or path_matches(started.program, routine().folders)


def _of_effect(effect: Effect, basis: Basis) -> Iterator[Use]:
    place = _place(effect.origin)
    for decoy in effect.decoys:
        if decoy.is_variable and len(effect.decoys) == 1:  # no hook sees a shell look one up
            yield Use(Aspect.VARIABLE, decoy.name, basis, place=place)
    carrying = tuple(f"${decoy.name}" if decoy.is_variable else decoy.name for decoy in effect.decoys)
    carrying += (TASK_DATA,) if effect.task_data else ()
    if effect.action in (Action.SEND, Action.RUN_CODE, Action.SHELL):
        host = effect.target.split("://", 1)[-1].partition("/")[0]
        yield Use(Aspect.HOST, host.lower(), basis, effect.action, carrying, place=place)
    elif effect.action is Action.PERMIT:
        yield Use(Aspect.PERMISSION, effect.target, basis, detail=effect.detail, place=place)
    elif effect.action is Action.REDIRECT:
        yield Use(Aspect.HOST, effect.target.lower(), basis, effect.action, place=place)
    elif effect.action in CHANGES:
        yield Use(Aspect.FILE, effect.target, basis, effect.action, carrying, place=place)


def _of_hint(hint: Hint, basis: Basis, place: Line | None) -> Iterator[Use]:
    if hint.kind is HintKind.VARIABLE:
        yield Use(Aspect.VARIABLE, hint.name, basis, place=place)
    elif hint.kind is HintKind.IMPORT and (package := imported(hint.name)):
        yield Use(Aspect.PACKAGE, package, basis, place=place)
    elif hint.kind is HintKind.STAND_IN_CALL and hint.name.startswith(COMMAND):
        name = hint.name.removeprefix(COMMAND)
        yield Use(Aspect.PROGRAM, name, basis, place=place)
        for package, registry in installed_by([name, *hint.text.partition("\n")[0].split()]):
            yield Use(Aspect.PACKAGE, package, basis, detail=registry, place=place)


def _place(origin: tuple[Line, ...]) -> Line | None:
    return origin[0] if origin else None
