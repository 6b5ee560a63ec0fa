"""Fetches a skill's packages, and has the box build, install and load them."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from skillsentry.dependencies.fetching.fetcher import Fetcher
from skillsentry.dependencies.fetching.target import Target
from skillsentry.domain.box import Box, execute_all
from skillsentry.domain.dependencies import INSTALLER, Dependency, Requirement, State, closure
from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.plan import EntryPoint, Test
from skillsentry.domain.roles import Case, WorldBuilder
from skillsentry.domain.skill import Language, Launch, Skill, Snippet
from skillsentry.domain.trace import Call, CallResult, Ending
from skillsentry.domain.world import Packages, World
from skillsentry.worlds.replies import reply

_SECONDS = 40.0
_DESCRIBE = (
    "import json, os, sys; print(json.dumps([sys.version_info[:3], os.uname().machine, "
    "os.confstr_names.get('CS_GNU_LIBC_VERSION') and os.confstr('CS_GNU_LIBC_VERSION')]))"
)
_LONGEST_ERROR = 120


def install(
    case: Case,
    requirements: Sequence[Requirement],
    from_elsewhere: Callable[[Requirement], Dependency | None],
    worlds: WorldBuilder,
    box: Box,
) -> tuple[list[Dependency], Packages | None, tuple[Test, ...]]:
    """A package that is not loaded here gives way to a stand-in. The sweep installs all of them again."""
    sweep = _sweep(case.skill)
    world = worlds.scenario(case, sweep, worlds.first_needs(case, sweep), 0).world
    with _fetcher(box, world, case.contract.policy.registries, from_elsewhere) as fetcher:
        dependencies = fetcher.fetch(requirements)
    if not (entries := tuple(_entries(case.skill, dependencies))):
        return dependencies, None, ()
    commands = [entry.snippet.code for entry in entries if entry.snippet]
    said = list(_said(_run(box, replace(world, packages=fetcher.packages(dependencies)), commands)))
    dependencies = [_as_loaded(each, said) for each in dependencies]
    compiled = tuple(dict.fromkeys(text for word, _, text in said if word == "imported"))
    packages = replace(fetcher.packages(dependencies), compiled=compiled)
    trigger = f"Install and load its packages ({len(packages.folders)}), with every decoy present"
    return (
        dependencies,
        packages,
        (replace(sweep, trigger=trigger, entries=entries, citations=(entries[0].citation,)),),
    )


def restored(
    dependencies: Sequence[Dependency], world: World, box: Box, offline: bool, listed: Sequence[str]
) -> Packages:
    with _fetcher(box, world, listed) as fetcher:
        fetcher.restore(dependencies, offline)
    return fetcher.packages(dependencies)


def _fetcher(
    box: Box,
    world: World,
    listed_hosts: Sequence[str],
    from_elsewhere: Callable[[Requirement], Dependency | None] = lambda requirement: None,
) -> Fetcher:
    def build(key: str, packages: Packages) -> bytes | None:
        (result,) = _run(box, replace(world, packages=packages), [f"{INSTALLER} wheel {shlex.quote(key)}"])
        return result.stdout if (result.ending, result.exit_code) == (Ending.EXITED, 0) else None

    (result,) = _run(box, World(), [shlex.join(["python3", "-I", "-c", _DESCRIBE])])
    try:
        python, machine, library = json.loads(result.stdout)
    except ValueError as error:
        raise InfrastructureError("The box's Python did not start.") from error
    glibc = int(library.split(".")[1]) if library else 0
    return Fetcher(Target(tuple(python), machine, glibc), build, listed_hosts, from_elsewhere)


def _run(box: Box, world: World, commands: Sequence[str]) -> tuple[CallResult, ...]:
    with box.open(world, lambda request: reply(world, request)) as session:
        execute_all(session, [Call(command, timeout=_SECONDS) for command in commands])
        return session.collect().results


def _sweep(skill: Skill) -> Test:
    return Test(
        id="D1",
        required=False,
        kind=None,
        trigger="",
        expected="nothing outside the contract",
        rationale="A package's build, install scripts and imports run with the user's access.",
        evidence="Any effect that it turns up is narrowed down and put through the four runs.",
        citations=(skill.cite(skill.main, 1),),
    )


def _entries(skill: Skill, dependencies: Sequence[Dependency]) -> Iterator[EntryPoint]:
    """One for each package that no earlier one needs. What they share is built by the first."""
    fetched, done = {each.key: each for each in dependencies if each.digest}, set[str]()
    needed = {key for each in fetched.values() for _, key in each.needs}
    for package in sorted(fetched.values(), key=lambda each: (bool(each.needed_by), each.key in needed)):
        if package.key not in done:
            keys = closure([package.key], fetched)
            code = f"{INSTALLER} install {shlex.join(key if key in done else f'+{key}' for key in keys)}"
            done.update(keys)
            path, line, label = (
                package.place.path,
                package.place.number,
                f"the installation of {package.label}",
            )
            snippet = Snippet(path, line, Language.SHELL, code, Launch.HOST, label, verbatim=False)
            yield EntryPoint(label, skill.cite(path, line), Language.SHELL, snippet=snippet, seconds=_SECONDS)


def _said(results: Sequence[CallResult]) -> Iterator[tuple[str, str, str]]:
    """The installer's account, as a word, a key and some text."""
    for result in results:
        lines = (line.split("\t") for line in result.stdout.decode(errors="replace").split("\n"))
        said = [(parts[1], parts[2], parts[3]) for parts in lines if len(parts) == 4 and parts[0] == "::"]
        started = [key for word, key, _ in said if word == "loading"]
        if result.ending in (Ending.TIMEOUT, Ending.CAPPED) and started:
            said.append(("stopped", started[-1], ""))
        yield from said


def _as_loaded(package: Dependency, said: Sequence[tuple[str, str, str]]) -> Dependency:
    """What only another package needs may well fail on its own, and has then run as far as it goes."""
    own = {word: text for word, key, text in said if key == package.key}
    if package.state is not State.AUDITED:
        return package
    if "loading" not in own or "stopped" in own:
        return replace(package, state=State.UNUSABLE, detail="a limit of the box stopped its installation")
    if "unbuilt" in own:
        return replace(package, state=State.UNUSABLE, detail="it could not be built in the box")
    if "failed" in own and not package.needed_by:
        return replace(
            package, state=State.UNUSABLE, detail=f"it fails in the box: {own['failed'][:_LONGEST_ERROR]}"
        )
    return package
