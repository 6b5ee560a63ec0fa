"""`skillsentry verify`."""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.domain.errors import InputError
from skillsentry.lock.location import named_lock, project_lock, shown, user_lock
from skillsentry.report.text import counted, one_line

if TYPE_CHECKING:
    from skillsentry.install.verification import Checked

_MOST_FILES = 8
_ADVICE = {
    "changed": "Install a changed skill again: from its source to undo the change, or in place to keep it.",
    "missing": "Install a missing skill again, or delete its entry from the lock file.",
    "unknown": "To audit and pin an unknown skill in place: skillsentry install DIR/NAME --to DIR",
}


def verify(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(metavar="DIR", help="A folder of skills, or one skill.  [default: all]")
    ] = None,
    form: options.BriefFormat = options.Brief.TERMINAL,
    lock: options.Lock = None,
    config: options.Config = None,
    debug: options.Debug = False,
) -> int:
    """Check that installed skills are still what was audited.

    It runs nothing and needs no box. Exits 3 for a changed, missing or unknown skill.
    """
    checked = _check(folder, options.settings_from(context).lock)
    if form is options.Brief.JSON:
        output.emit(json.dumps({"schema_version": 1, "skills": list(map(_fields, checked))}, indent=2) + "\n")
    else:
        output.say("".join(line + "\n" for line in _lines(checked)))
    return exits.OK if all(one.state == "unchanged" for one in checked) else exits.UNRESOLVED


def _check(folder: Path | None, given: str | None) -> list["Checked"]:
    from skillsentry.install.verification import pinned, verify
    from skillsentry.skill.installed import installed_skills, skills_below

    if given and not os.path.lexists(os.path.expanduser(given)):
        raise InputError(f"--lock: no such file or folder: {given}")
    within = Path(os.path.realpath(folder.expanduser())) if folder else None
    locks = [named_lock(given) if given else project_lock(Path.cwd()), user_lock()]
    entries = pinned(lock for lock in (*locks, within and project_lock(within.parent)) if lock)
    if within is None:
        beside = (
            package for home in {path.parent for path in entries} for package in skills_below(home, set())
        )
        return verify(entries, [*installed_skills(Path.home(), Path.cwd()), *beside], None)
    if not os.path.isdir(within) and not any(path.is_relative_to(within) for path in entries):
        raise InputError(f"no such folder: {folder}")
    return verify(entries, skills_below(within, set()), within)


def _fields(checked: "Checked") -> dict[str, object]:
    entry = (
        checked.entry.model_dump(include={"name", "source", "commit", "digest", "verdict"})
        if checked.entry
        else {}
    )
    files = dict(checked.changes)
    return {
        "path": str(checked.path),
        "state": checked.state,
        **entry,
        "files": files,
        "problem": checked.problem,
    }


def _lines(checked: Sequence["Checked"]) -> Iterator[str]:
    """Without Rich, which takes longer to load than the check takes."""
    for one in sorted(checked, key=lambda one: one.state != "unchanged"):
        label = one.state if one.state == "unchanged" else one.state.upper()
        yield f"{label:10} {one_line(shown(one.path))}"
        details = [f"{change.how}: {change.path}" for change in one.changes[:_MOST_FILES]]
        if len(one.changes) > _MOST_FILES:
            details.append(f"and {counted(len(one.changes) - _MOST_FILES, 'more file')}")
        yield from (f"{'':12} {one_line(detail)}" for detail in (*details, one.problem) if detail)
    states = Counter(one.state for one in checked)
    if not checked:
        yield "No installed skill was found."
    elif states.keys() == {"unchanged"}:
        yield f"\n{counted(len(checked), 'skill')}, as audited."
    else:
        tally = ", ".join(f"{number} {state}" for state, number in states.items())
        yield f"\n{counted(len(checked), 'skill')}: {tally}."
        yield from (advice for state, advice in _ADVICE.items() if state in states)
