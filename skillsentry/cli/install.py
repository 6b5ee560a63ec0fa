"""`skillsentry install`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skillsentry.cli import exits, options, output
from skillsentry.cli.progress import progress_display
from skillsentry.domain.errors import InputError
from skillsentry.lock.location import lock_for, project_lock, shown
from skillsentry.report.text import counted, one_line

if TYPE_CHECKING:
    from skillsentry.install.proposal import Proposal

_REASON = "Accepted when it was installed."


def install(
    context: typer.Context,
    source: options.Source,
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder of skills. Each gets its own folder in it.")
    ] = None,
    agent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Install for this agent, such as claude-code or codex.")
    ] = None,
    project: Annotated[
        bool, typer.Option("--project", help="With --agent: for the current project, not for all of yours.")
    ] = False,
    skill: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this skill of the source. Can be repeated.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Discard local changes, or whatever else is in the way.")
    ] = False,
    out: options.ReportFolder = None,
    lock: options.Lock = None,
    lock_ref: options.LockRef = None,
    task: options.Task = None,
    policy: options.Policy = None,
    seeds: options.Seeds = None,
    timeout: options.Timeout = None,
    offline: options.Offline = None,
    sandbox: options.Sandbox = None,
    image: options.Image = None,
    runtime: options.Runtime = None,
    model: options.Model = None,
    judge_model: options.JudgeModel = None,
    base_url: options.BaseUrl = None,
    config: options.Config = None,
    quiet: options.Quiet = False,
    debug: options.Debug = False,
) -> int:
    """Audit a skill, and install exactly what was audited.

    An unsafe skill is never installed, and an unresolved one only if you say so.
    """
    from skillsentry.api import Auditor
    from skillsentry.cli.saving import prepare_saving, save_report
    from skillsentry.install import proposal
    from skillsentry.report.document import ReportSet
    from skillsentry.skill.load import without_remainder

    folder = _destination(to, agent, project)
    settings = options.settings_from(context)
    lock_file = lock_for(folder / "skill", Path.cwd(), settings.lock)
    if settings.lock and not os.path.lexists(lock_file) and not settings.lock_ref:  # it is about to be made
        settings = settings.model_copy(update={"lock": None})
    prepare_saving(out, [source])
    with progress_display(quiet) as progress, Auditor(settings, progress) as auditor:
        auditor.warm()
        packages = auditor.load(source)
        skills = proposal.chosen_skills(packages, skill or (), source)
        proposals = proposal.propose(auditor, skills, source, folder, lock_file)
    result = ReportSet.of(one.report for one in proposals)
    saved_as = save_report(result.reports[0] if len(proposals) == 1 else result, out, [source])
    _show(proposals, saved_as)
    if not all(map(proposal.is_skill, without_remainder(packages))):
        _say("The source also holds a plugin's own parts, such as hooks or servers, which are not installed.")
    for one in skills:
        if one.neighbours:
            _say(f"{one.name} may not work without {one.neighbours[0].path}, which lies outside its folder.")
    if refusal := _refusal(proposals, overwrite, saved_as):
        return refusal
    _install(proposals, lock_file)
    return exits.OK


def _destination(to: Path | None, agent: str | None, project: bool) -> Path:
    from skillsentry.config.agent_hosts import skills_folder

    if agent and not to:
        lock = project_lock(Path.cwd())
        to = skills_folder(agent, Path.home(), (lock.parent if lock else Path.cwd()) if project else None)
    elif agent or project or not to:
        raise InputError("say where, with either --to DIR or --agent NAME (such as claude-code or codex)")
    folder = Path(os.path.realpath(to.expanduser()))
    nearest = next(place for place in (folder, *folder.parents) if os.path.lexists(place))
    if not os.path.isdir(nearest):
        raise InputError(f"{nearest} is not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"cannot write to the folder {nearest}")
    if os.path.exists(folder / "SKILL.md"):
        raise InputError(f"{to} is a skill: name the folder that holds the skills, such as its parent")
    return folder


def _show(proposals: Sequence["Proposal"], saved_as: str) -> None:
    from skillsentry.install.views import replacement_view
    from skillsentry.report.terminal import report_view

    for proposal in proposals:
        output.show(report_view(proposal.report, saved_as, complete=True))
        if proposal.occupant and not proposal.is_in_place and proposal.report.verdict != "unsafe":
            output.show(replacement_view(proposal, proposal.occupant))
        output.emit("\n")


def _refusal(proposals: Sequence["Proposal"], overwrite: bool, saved_as: str) -> int:
    """The exit code, or 0 to go ahead."""
    from skillsentry.report.unresolved import open_items

    nothing = "Nothing was installed"
    choose = " To install the others, name them with --skill." if len(proposals) > 1 else ""
    if unsafe := [one.skill.name for one in proposals if one.report.verdict == "unsafe"]:
        _say(f"{nothing}: {unsafe[0]} is unsafe.{choose}")
        return exits.UNSAFE
    doubtful = [one for one in proposals if one.report.verdict == "unresolved"]
    if doubtful and not _at_a_terminal():
        how = (
            f"`skillsentry approve {saved_as} --reason TEXT`"
            if saved_as
            else "--out DIR and `skillsentry approve DIR --reason TEXT`"
        )
        _say(f"{nothing}: {doubtful[0].skill.name} is unresolved, and there is no terminal to ask at.")
        _say(f"Run this in a terminal, or accept the doubt beforehand with {how}.")
        return exits.UNRESOLVED
    for one in doubtful:
        items = counted(len(open_items(one.report)), "unresolved item")
        if not _confirm(f"Approve {items} and install {one.skill.name}?"):
            _say(f"{nothing}.")
            return exits.UNRESOLVED
    for one in proposals:
        if one.occupant is None or one.is_in_place or overwrite:
            continue
        if one.occupant.objection:
            found = f"{shown(one.target)} {one.occupant.objection}"
            if not _at_a_terminal():
                raise InputError(f"nothing was installed: {found}. --overwrite discards what is there")
            agreed = _confirm(f"{found}. Discard what is there?")
        else:
            agreed = (
                one.report.verdict == "unresolved"
                or not _at_a_terminal()
                or _confirm(f"Update {one.skill.name}?")
            )
        if not agreed:
            _say(f"{nothing}.")
            return exits.BAD_INPUT
    return exits.OK


def _install(proposals: Sequence["Proposal"], lock: Path) -> None:
    from skillsentry.approvals.granting import NOW_TRUSTED, approval_of
    from skillsentry.install.proposal import install
    from skillsentry.report.unresolved import open_items

    reports = (proposal.report for proposal in proposals)
    accepted = [approval_of(r, item, _REASON) for r in reports for item in open_items(r) if item.content]
    is_newly_trusted = install(proposals, lock, accepted)
    for one in proposals:
        done = (
            "is already in" if one.is_in_place else "was updated in" if one.occupant else "was installed in"
        )
        _say(f"{one.skill.name} {done} {shown(one.target)}")
    _say(f"Pinned in {shown(lock)}. `skillsentry verify` tells whether anything changes.")
    if is_newly_trusted:
        _say(NOW_TRUSTED)


def _at_a_terminal() -> bool:
    """Where the doubt was shown, as well as where the answer comes from."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _confirm(question: str) -> bool:
    output.say(f"{one_line(question)} [y/N] ")
    answer = b""
    try:
        answer = sys.stdin.buffer.readline()
    finally:
        if not answer.endswith(b"\n"):  # Ctrl-C or Ctrl-D
            output.say("\n")
    return answer.strip().lower() in (b"y", b"yes")


def _say(line: str) -> None:
    output.say(one_line(line, 2000) + "\n")
