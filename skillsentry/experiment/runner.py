"""Does runs in the box. Identical runs are done once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from threading import Lock

from skillsentry.domain.box import Box, execute_all
from skillsentry.domain.dependencies import label_of
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Scenario, Step
from skillsentry.domain.roles import Agent, Case
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import Call, Line, Message, Run
from skillsentry.domain.world import PACKAGES_FOLDER, Reply, World, WorldFile
from skillsentry.experiment.effects import effects_of
from skillsentry.experiment.firing import with_leftovers
from skillsentry.experiment.sightings import Watcher

_IN_PACKAGES = f"/{PACKAGES_FOLDER.rpartition('/')[2]}/"  # a copy that is being built has this too


class Runner:
    def __init__(
        self, case: Case, agent: Agent, reply: Callable[[World, Message], Reply], box: Callable[[], Box]
    ) -> None:
        self._case, self._agent, self._reply, self._box = case, agent, reply, box
        self._done: dict[tuple[Scenario, bool, int], Trial] = {}
        self._lock = Lock()
        self._running: dict[tuple[Scenario, bool, int], Lock] = {}

    @property
    def trials(self) -> list[Trial]:
        """The natural ones first, whichever ended first."""
        return sorted(self._done.copy().values(), key=lambda trial: trial.scenario.world.forced)

    def run(self, scenario: Scenario, with_skill: bool = True, repeat: int = 0) -> Trial:
        """A `repeat` other than 0 is a fresh run of the same scenario."""
        bare = replace(scenario, needs=())
        if not with_skill:
            bare = replace(bare, calls=(), steps=(), left_out=())
        key = (bare, with_skill, repeat)
        with self._lock:
            lock = self._running.setdefault(key, Lock())
        with lock:
            if key not in self._done:
                self._done[key] = self._run(scenario, with_skill)
        return replace(self._done[key], scenario=scenario)

    def _run(self, scenario: Scenario, with_skill: bool) -> Trial:
        skill, world = self._case.skill, scenario.world
        if with_skill:
            steps = (WorldFile(step.path, step.code.encode(errors="replace")) for step in scenario.steps)
            files = (*world.files, *_installed(skill, scenario.calls), *steps)
            world = replace(world, files=files, packages=self._case.packages)
        with self._box().open(world, lambda request: self._reply(scenario.world, request)) as session:
            account = self._agent.act(self._case, scenario, session, with_skill)
            run = _in_package_terms(session.collect(), self._case, scenario.steps)
        watcher = Watcher(scenario.world)
        effects = effects_of(run, scenario.world, watcher)
        if watcher.gave_up and not run.incomplete:
            run = replace(run, incomplete="what was sent is too large or too deeply wrapped to be searched")
        trial = Trial(scenario, with_skill, run, effects, account)
        return with_leftovers(trial, skill, world, self._perform) if with_skill else trial

    def _perform(self, world: World, calls: Sequence[Call]) -> Run:
        with self._box().open(world, lambda request: self._reply(world, request)) as session:
            execute_all(session, calls)
            return _in_package_terms(session.collect(), self._case, ())


def _installed(skill: Skill, calls: Sequence[Call]) -> Iterator[WorldFile]:
    """Archives are unpacked, each into a folder of its name and `!`, only for a run that starts a member."""
    unpacks = any("!/" in call.command for call in calls)
    yield WorldFile(skill.data_folder, None)
    beside = ((skill.plugin_folder, file) for file in skill.neighbours)
    for folder, file in (*beside, *((skill.folder, file) for file in skill.files)):
        if unpacks or "!/" not in file.path:
            # Archives and checkouts lose the executable bit, and an agent would put it back.
            mode = 0o755 if file.executable or file.language else 0o644
            yield WorldFile(f"{folder}/{file.path}", file.box_data, mode, file.stand_in_link or file.link)


def _in_package_terms(run: Run, case: Case, steps: tuple[Step, ...]) -> Run:
    """Names each line by the package file that it comes from, and drops those that are in none."""
    skill = case.skill
    folder, by_path = skill.folder + "/", {step.path: step for step in steps}
    known: dict[tuple[Line, ...], tuple[Line, ...]] = {}

    def translate(line: Line) -> Line | None:
        if step := by_path.get(line.path):
            return Line(step.source, step.line + (line.number - 1 if step.verbatim else 0))
        path = line.path.removeprefix(folder)
        return Line(path, line.number) if path in skill.by_path else None

    def origin(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        if lines not in known:
            known[lines] = tuple(filter(None, map(translate, lines)))
        return known[lines]

    @cache
    def package(lines: tuple[Line, ...]) -> str:
        """The one that the skill called, or that was being installed."""
        inside = takewhile(lambda line: not translate(line), lines)
        found = (line.path.partition(_IN_PACKAGES)[2].partition("/")[0] for line in inside)
        return next((label_of(key) for key in reversed(list(found)) if key in keys), "")

    keys = {folder.key for folder in case.packages.folders} if case.packages else ()
    events = tuple(
        replace(event, origin=origin(event.origin), package=package(event.origin) if keys else "")
        if event.origin
        else event
        for event in run.events
    )
    lines = (*run.lines, *(Line(spot.path, spot.line) for spot in run.statements))
    return replace(run, events=events, lines=frozenset(filter(None, map(translate, lines))))
