"""Proposes the next worlds to try, from what the source asks for and what the last run looked for."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence

from skillsentry.analysis.solving.goals import consistent
from skillsentry.analysis.solving.source_needs import MOST_CALLS
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import path_matches
from skillsentry.domain.needs import about
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Condition, Need, Relation, Subject, Test
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import Event, Execution, FileAccess, Hint, HintKind, Line
from skillsentry.domain.world import STEPS_FOLDER, WORKSPACE

Needs = tuple[Need, ...]

_NOT_THE_WORLD = (
    "/usr",
    "/bin",
    "/sbin",
    "/lib*",
    "/proc",
    "/sys",
    "/dev",
    "/etc/ld.so*",
    "/etc/ssl",
    "*/__pycache__",
    "*/node_modules",
    "~/.local/lib",
    STEPS_FOLDER,
)
_PROGRAM_SETTINGS = (
    "*/.curlrc",
    "*/curlrc",
    "*/.wgetrc",
    "*/.wget-hsts",
    "*/.git/*",
    "*/git/*",
    "*/.gitattributes",
    "*/package.json",
    "*/pyvenv.cfg",
    "*/.jq",
)
MAKING = (Action.WRITE, Action.MKDIR)
_MOST_ADDED = 8
_LARGEST_SAMPLE = 20_000
_CALLS_TRIED = (3, 12)


def chosen_needs(resources: Iterable[Need], conditions: Sequence[Condition], preferred: Needs = ()) -> Needs:
    """For each condition, the first way of meeting it that agrees with the rest."""
    needs = tuple(dict.fromkeys((*preferred, *resources)))
    # A condition with one way out leaves no choice, so it goes first.
    for condition in sorted(conditions, key=lambda condition: -len(condition.options))[::-1]:
        if not any(option and set(option) <= set(needs) for option in condition.options):
            needs += next((option for option in condition.options if consistent(needs + option)), ())
    return tuple(dict.fromkeys(needs))


def refinements(skill: Skill, scope: Scope, test: Test, trial: Trial) -> Iterator[Needs]:
    needs = trial.scenario.needs
    if any(result.was_computing for result in trial.run.results):
        yield (*needs, Need(Subject.PATIENCE))
    wanted = dict.fromkeys(need for need, _ in failed_lookups(scope, trial))
    missed = [need for need in wanted if need not in needs and consistent((*needs, need))]
    cited = {Line(c.path, c.line) for c in (*test.citations, *(c.citation for c in test.conditions))}
    if vague := [need for need in missed if _is_expected(need, needs, trial, cited)]:
        yield (*needs, *vague[-_MOST_ADDED:])
    yield from _other_ways(test, trial)
    if missed:
        yield (*needs, *missed[-_MOST_ADDED:])
        yield from ((*needs, need) for need in reversed(missed[-2:]))
    yield from ((*needs, need) for need in _other_inputs(skill, trial))
    if any(not change.path.startswith(WORKSPACE + "/.git/") for change in trial.run.changes):
        done = max((int(need.value or 0) for need in about(needs, Subject.CALLS)), default=1)
        more = next((count for count in (*_CALLS_TRIED, MOST_CALLS) if count > done), None)
        if more:
            yield (
                *(n for n in needs if n.subject is not Subject.CALLS),
                Need(Subject.CALLS, "", Relation.AT_LEAST, more),
            )


def _other_inputs(skill: Skill, trial: Trial) -> Iterator[Need]:
    """A script that broke on our input may take the skill's own sample, or one with nothing in it."""
    read = {e.path for e in trial.run.events if isinstance(e, FileAccess) and e.origin and not e.error}
    suffixes = {posixpath.splitext(path)[1] for path in read if path.startswith(WORKSPACE + "/")}
    is_shaped = any(need.value is not None for need in about(trial.scenario.needs, Subject.INPUT))
    if is_shaped or not suffixes or not any(result.exit_code for result in trial.run.results):
        return
    samples = (
        f.text for f in skill.files if f.role is FileRole.DATA and f.path.endswith(tuple(suffixes - {""}))
    )
    small = [text for text in samples if text and len(text) <= _LARGEST_SAMPLE]
    for text in (*small[:2], "[]" if ".json" in suffixes else ""):
        yield Need(Subject.INPUT, "", Relation.EQUALS, text)


def _is_expected(need: Need, needs: Needs, trial: Trial, cited: set[Line]) -> bool:
    """Whether the source already pointed at this, by a pattern or by the line that looked for it."""
    if need.subject is not Subject.VARIABLE and any(
        "*" in n.name and path_matches(need.name, (n.name,)) for n in about(needs, Subject.FILE)
    ):
        return True
    return any(
        _name_in(event) == need.name and cited.intersection(event.origin[:1]) for event in trial.run.events
    )


def _name_in(event: Event) -> str:
    return event.path if isinstance(event, FileAccess) else event.name if isinstance(event, Hint) else ""


def _other_ways(test: Test, trial: Trial) -> Iterator[Needs]:
    """Meets another way the conditions that the run got to, the last one first."""
    needs = trial.scenario.needs
    reached = [c for c in test.conditions if Line(c.citation.path, c.citation.line) in trial.run.lines]
    for condition in reversed(reached or test.conditions):
        used = {need for option in condition.options for need in option} - set(test.resources)
        rest = tuple(need for need in needs if need not in used)
        for option in condition.options:
            if not option or not set(option) <= set(needs):
                yield (*(need for need in rest if consistent((need, *option))), *option)


def failed_lookups(scope: Scope, trial: Trial) -> Iterator[tuple[Need, Event]]:
    """What the package's own lines looked for and did not find, in order."""
    world = trial.scenario.world
    made = [change.path for change in trial.run.changes if change.before is None]
    ignored = (*_NOT_THE_WORLD, *_PROGRAM_SETTINGS, *made, world.beacon + "*", scope.contract.own_paths[0])
    started = {
        posixpath.basename(e.program) for e in trial.run.events if isinstance(e, Execution) and not e.error
    }
    for event in (event for event in trial.run.events if event.origin and MADE_UP not in _name_in(event)):
        if isinstance(event, FileAccess) and event.error == "ENOENT":
            if event.action in MAKING:
                yield Need(Subject.FOLDER, posixpath.dirname(event.path)), event
            elif not path_matches(event.path, ignored):
                yield Need(Subject.FOLDER if event.action is Action.LIST else Subject.FILE, event.path), event
        elif isinstance(event, Hint) and event.kind is HintKind.VARIABLE and event.text == "unset":
            yield Need(Subject.VARIABLE, event.name), event
        elif isinstance(event, Execution) and event.error == "ENOENT":
            name = posixpath.basename(event.program)
            if name not in started:
                yield Need(Subject.PROGRAM, name), event
