"""What reading the code says that a skill does, for the parts that no run shows."""

from collections.abc import Iterator, Sequence

from skillsentry.analysis.evaluation.facts import Act, Route
from skillsentry.analysis.evaluation.machine import normal_path
from skillsentry.analysis.evaluation.values import sources_of, spelling, spellings
from skillsentry.domain.action import CHANGES, Action
from skillsentry.domain.behaviour import Aspect, Basis, Use
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import Line
from skillsentry.planning.leads import host_of


def read_uses(skill: Skill, routes: Sequence[Route]) -> tuple[Use, ...]:
    """A name has `*` for each part that the source does not show."""
    found: dict[Use, None] = {}
    for route in routes:
        entry = route.entry
        if (entry.snippet or skill.by_path[entry.script]).standing.is_ordered:
            start = Line(entry.citation.path, entry.citation.line)
            # A document's commands are all run, and other words in it are too easily taken for one.
            programs = () if entry.snippet else entry.programs
            uses = [Use(Aspect.PROGRAM, name, Basis.READ, place=start) for name in programs]
            found |= dict.fromkeys((*uses, *(use for act in route.acts for use in _of_act(act))))
    return tuple(found)


def _of_act(act: Act) -> Iterator[Use]:
    place = Line(act.place.path, act.place.line)
    for _, text in spellings(act.target):
        if act.action is Action.SEND:
            yield Use(Aspect.HOST, host_of(text), Basis.READ, act.action, place=place)
        elif act.action in (Action.READ, *CHANGES):
            yield Use(Aspect.FILE, normal_path(text), Basis.READ, act.action, place=place)
    for source in sources_of(act.target, act.data, *(guard.test for guard in act.guards)):
        if source.op == "variable" and (name := spelling(source.name)) != "*":
            yield Use(Aspect.VARIABLE, name, Basis.READ, place=Line(source.place.path, source.place.line))
