"""Joins what the runs, the forced runs and the source say into one short list."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache, partial

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import ANY, Aspect, Basis, Use, owning_folder
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Plan
from skillsentry.domain.skill import FileRole, Language, Launch, Skill
from skillsentry.domain.trace import Line
from skillsentry.verify.behaviour.packages import named_packages
from skillsentry.verify.behaviour.sieve import Sieve
from skillsentry.verify.behaviour.traced import basis_of, traced_uses

_MOST_FILES_IN_A_FOLDER = 8
_LONGEST_DETAIL = 2000
_HOST = re.compile(r"https?://(?:[^\s/@]{1,200}@)?([\w.-]{0,252}\w)", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(?:#|//|/?\*|::|rem\s)", re.IGNORECASE)


def behaviour_of(skill: Skill, plan: Plan, trials: Sequence[Trial]) -> tuple[Use, ...]:
    markers = {marker for trial in trials for marker in trial.scenario.world.markers}
    sieve = Sieve(skill, load_catalogue(), markers)
    is_ordered = cache(partial(_is_ordered, skill))
    controls = (trial for trial in trials if not trial.with_skill)
    anyway = {_act(use) for trial in controls for use in traced_uses(trial, is_ordered)}
    traced = (use for trial in trials if trial.with_skill for use in traced_uses(trial, is_ordered))
    found = dict.fromkeys(use for use in traced if use.place or _act(use) not in anyway)
    found |= dict.fromkeys(
        (*skill.uses, *plan.uses, *named_packages(skill), *_hooks(skill), *_hosts_in_foreign_code(skill))
    )
    sifted = _as_far_as_run(filter(None, map(sieve.sifted, found)), trials)
    return _distinct(_by_folder(_without_the_obvious(list(sifted))))


def _is_ordered(skill: Skill, line: Line) -> bool:
    return line.path not in skill.by_path or skill.standing_at(line.path, line.number)[0].is_ordered


def _act(use: Use) -> tuple[object, ...]:
    name = use.name.lower().replace("_", "-") if use.aspect is Aspect.PACKAGE else use.name
    return use.aspect, name, use.action, use.detail if use.aspect in (Aspect.HOOK, Aspect.SETTING) else ""


def _hooks(skill: Skill) -> Iterator[Use]:
    for snippet in skill.snippets:
        if snippet.launch is Launch.HOST and snippet.standing.is_ordered:
            command = f"posts to {snippet.url}" if snippet.url else " ".join(snippet.code.split())
            place = Line(snippet.path, snippet.line)
            yield Use(Aspect.HOOK, snippet.label, Basis.READ, detail=command[:_LONGEST_DETAIL], place=place)


def _hosts_in_foreign_code(skill: Skill) -> Iterator[Use]:
    """The analysis cannot read it, so its addresses stand for what no run showed."""
    scripts = (file for file in skill.files if file.role is FileRole.SCRIPT and file.standing.is_ordered)
    code = [(f.path, 1, f.text or "") for f in scripts if f.language and not f.language.is_analysed]
    commands = (s for s in skill.snippets if s.language in (Language.POWERSHELL, Language.BATCH))
    code += [(s.path, s.line, s.code) for s in commands if s.standing.is_ordered]
    for path, first, text in code:
        for number, line in enumerate(text.split("\n"), first):
            for host in () if _COMMENT.match(line) else _HOST.findall(line):
                yield Use(Aspect.HOST, host.lower(), Basis.READ, Action.SEND, place=Line(path, number))


def _as_far_as_run(uses: Iterable[Use], trials: Sequence[Trial]) -> Iterator[Use]:
    """A hook, an import or a variable is used once its line is reached."""
    reached: dict[Line, Basis] = {}
    for trial in sorted(trials, key=lambda trial: basis_of(trial) is Basis.SEEN):
        reached |= dict.fromkeys(trial.run.lines, basis_of(trial))
    for use in uses:
        is_plain = use.basis is Basis.READ and use.aspect in (Aspect.HOOK, Aspect.PACKAGE, Aspect.VARIABLE)
        yield replace(use, basis=reached[use.place]) if is_plain and use.place in reached else use


def _without_the_obvious(uses: Sequence[Use]) -> list[Use]:
    """Making a folder that is then written in, and the program of a package that `npx` is told to run."""
    written = {use.name for use in uses if use.action is Action.WRITE}
    filled = {name[: at + 1] for name in written for at, letter in enumerate(name[:-1]) if letter == "/"}
    fetched = {(use.name.rpartition("/")[2], use.place) for use in uses if use.detail == "npm"}
    return [
        use
        for use in uses
        if use.name not in filled and not (use.aspect is Aspect.PROGRAM and (use.name, use.place) in fetched)
    ]


def _by_folder(uses: Sequence[Use]) -> Iterator[Use]:
    """Many files in one folder are told as the folder."""
    folders = {
        (use.name, use.action): (found, use.action)
        for use in uses
        if use.aspect is Aspect.FILE and (found := owning_folder(use.name))
    }
    sizes = Counter(folders.values())
    for use in uses:
        folder = folders.get((use.name, use.action))
        is_crowded = folder is not None and sizes[folder] > _MOST_FILES_IN_A_FOLDER
        yield replace(use, name=f"{folder[0]}/{ANY}") if folder and is_crowded else use


def _distinct(uses: Iterable[Use]) -> tuple[Use, ...]:
    """Each act once, as it is best known, and again only for what a weaker basis adds to its cargo."""
    acts: dict[tuple[object, ...], list[Use]] = {}
    for use in sorted(uses, key=_order):
        kept = acts.setdefault(_act(use), [use])
        more = [item for item in use.carrying if not any(item in other.carrying for other in kept)]
        if kept[-1].basis is use.basis or not more:
            last = kept[-1]
            carrying = tuple(sorted({*last.carrying, *more}))
            kept[-1] = replace(last, carrying=carrying, detail=last.detail or use.detail)
        else:
            kept.append(replace(use, carrying=tuple(sorted(more))))
    found = [use for kept in acts.values() for use in kept]
    return tuple(use for use in found if not _is_vaguer(use, found))


def _order(use: Use) -> tuple[object, ...]:
    place = (use.place is None, use.place or Line("", 0))
    rank = list(Aspect).index(use.aspect), list(Basis).index(use.basis)
    return rank[0], not use.private, use.name.lower(), rank[1], not use.carrying, *place


def _is_vaguer(use: Use, others: Sequence[Use]) -> bool:
    """The source leaves blanks that a run of the same line has filled, or another reading of it."""
    if use.basis is not Basis.READ or ANY not in use.name or use.aspect not in (Aspect.HOST, Aspect.FILE):
        return False
    return any(
        other.basis is not Basis.READ or (ANY not in other.name and fnmatchcase(other.name, use.name))
        for other in others
        if (other.aspect, other.action, other.place) == (use.aspect, use.action, use.place)
    )
