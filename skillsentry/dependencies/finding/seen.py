"""What the runs show a skill to install: names that it computes, and commands that other languages start."""

from collections.abc import Iterable, Iterator, Sequence

from skillsentry.dependencies.finding.commands import MANAGER
from skillsentry.dependencies.finding.shell import BLANK
from skillsentry.dependencies.finding.written import Reading
from skillsentry.dependencies.managers import managers
from skillsentry.dependencies.specifiers import host_of
from skillsentry.domain.dependencies import Registry, Requirement
from skillsentry.domain.outcome import Trial
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import Event, Execution, Message
from skillsentry.domain.world import USER_HOST


def seen_requirements(
    skill: Skill, trials: Iterable[Trial], known: Sequence[Requirement]
) -> list[Requirement]:
    """Only those that are not known."""
    reading, found, asked = Reading(skill), dict.fromkeys(known), list[Requirement]()
    for trial in trials:
        for event in trial.run.events:
            if (
                isinstance(event, Execution)
                and MANAGER.search(" ".join(event.argv[:5]))
                and _counts(skill, event)
            ):
                named = reading.by_command(list(event.argv), event.origin[0])
                found |= dict.fromkeys(each for each in named if not _is_ours(each, trial, event))
            elif (
                isinstance(event, Message)
                and event.stand_in
                and event.method == "GET"
                and _counts(skill, event)
            ):
                asked += (each for each in _downloads(event) if not _is_ours(each, trial, event))
    hosts = {host_of(address) for each in found for address in (each.address, *each.indexes)}
    found |= dict.fromkeys(each for each in asked if host_of(each.address) not in hosts)
    return list(found)[len(known) :]


def _downloads(request: Message) -> Iterator[Requirement]:
    """A package manager's stand-in asks for what a variable, a generated file or a script's address names."""
    for registry in Registry:
        manager = managers().of(registry)
        if request.stand_in in {start.split()[0] for start in (*manager.installers, *manager.runners)}:
            address = f"{request.channel}://{request.host}{request.target}"
            yield Requirement(registry, address=address, place=request.origin[0])


def _counts(skill: Skill, event: Event) -> bool:
    """Not if a sample did it, or a line in which we filled a blank."""
    if not event.origin:
        return False
    line, start = event.origin[0], event.origin[-1]
    quote = skill.cite(line.path, line.number).quote
    is_filled = skill.by_path[line.path].role is FileRole.DOCUMENT and (
        BLANK.search(quote) or "ARGUMENTS" in quote
    )
    return not is_filled and skill.standing_at(start.path, start.number)[0].is_ordered


def _is_ours(requirement: Requirement, trial: Trial, event: Event) -> bool:
    """Whether it comes from an argument or a value that we made up."""
    world, results = trial.scenario.world, trial.run.results
    said = " ".join([requirement.name, requirement.wanted, requirement.address, *requirement.indexes]).lower()
    markers = (MADE_UP, USER_HOST, *world.markers)
    given = results[event.call].call.command.lower().split() if event.call < len(results) else []
    is_argument = requirement.name.lower() in (word.replace(".", "-") for word in given)
    return is_argument or requirement.name.lower() in given or any(m and m.lower() in said for m in markers)
