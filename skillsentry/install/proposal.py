"""What an install would do: the audited skills, and what each would replace."""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from skillsentry.api import Auditor
from skillsentry.approvals.granting import trust, with_approvals
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.domain.skill import Skill
from skillsentry.install.contents import FileChange, changed_files, files_of, fingerprints, read_installed
from skillsentry.install.writing import clear_up, placed, write_files
from skillsentry.lock.file import Approval, Installed, Lock, exclusively, read_lock, write_lock
from skillsentry.lock.location import meant, shown, spelled
from skillsentry.report.document import Report
from skillsentry.report.origin import local_path
from skillsentry.skill.addresses import public_source
from skillsentry.skill.caches import without_caches
from skillsentry.skill.load import load_skill
from skillsentry.skill.sources import parse_remote
from skillsentry.skill.tree import MAIN_NAMES, RawFile, digest_of, resolve_link

_LONGEST_NAME = 64


@dataclass(frozen=True)
class Occupant:
    """What lies where a skill is to go."""

    files: Sequence[RawFile]
    entry: Installed | None
    local_changes: tuple[FileChange, ...] = ()
    objection: str = ""  # why it is not replaced unasked; it reads on after its path
    skill: Skill | None = None  # these two when it loads as a skill
    report: Report | None = None


@dataclass(frozen=True)
class Proposal:
    skill: Skill
    report: Report
    target: Path
    source: str  # as the lock spells it
    occupant: Occupant | None

    @property
    def is_in_place(self) -> bool:
        return self.occupant is not None and digest_of(self.occupant.files) == self.skill.digest


def is_skill(package: Skill) -> bool:
    return package.main.lower() in MAIN_NAMES


def chosen_skills(packages: Sequence[Skill], names: Sequence[str], source: str) -> list[Skill]:
    """A plugin's hooks and servers act only through its host's own installer, so only skills are taken."""
    skills = list(filter(is_skill, packages))
    if not skills:
        raise InputError(
            f"{public_source(source)} is a plugin with no skill: audit it, and let its host install it"
        )
    known = {skill.name.lower() for skill in skills}
    if missing := next((name for name in names if name.lower() not in known), None):
        raise InputError(f"no skill is named {missing!r}; there are: {', '.join(sorted(known))}")
    return [skill for skill in skills if not names or skill.name.lower() in map(str.lower, names)]


def propose(
    auditor: Auditor, skills: Sequence[Skill], source: str, folder: Path, lock: Path
) -> list[Proposal]:
    """Audits, and changes nothing."""
    entries = {meant(entry.path, lock): entry for entry in read_lock(lock).skills}
    targets = _targets(skills, source, folder)
    with exclusively():
        clear_up(folder)
    recorded = _recorded_source(source, lock)
    skills = [_without_litter(skill, target.name) for target, skill in targets.items()]
    reports = auditor.audit_each([(skill, source) for skill in skills])
    proposals = []
    for target, skill, report in zip(targets, skills, reports, strict=True):
        proposal = Proposal(skill, report, target, recorded, _occupant(target, entries.get(target)))
        if report.verdict != "unsafe":
            _refuse_what_cannot_be_written(skill)
            if (old := proposal.occupant) and not proposal.is_in_place:
                if old.entry and not old.objection:
                    old = replace(old, objection=_doubt_about_source(old.entry, proposal, lock))
                proposal = replace(proposal, occupant=_audited(old, target, auditor))
        proposals.append(proposal)
    return proposals


def install(proposals: Sequence[Proposal], lock: Path, accepted: Sequence[Approval] = ()) -> bool:
    """The skills and the lock file change together, or neither does. True if others' approvals now count."""
    if any(proposal.report.verdict == "unsafe" for proposal in proposals):
        raise ValueError("an unsafe skill is never installed")

    def nothing_changed_meanwhile() -> None:
        for proposal in proposals:
            seen, now = proposal.occupant, _occupant(proposal.target)
            if (seen and digest_of(seen.files)) != (now and digest_of(now.files)):
                raise InputError(
                    f"{shown(proposal.target)} changed during the audit, so nothing was installed"
                )

    new = {
        proposal.target.name: files_of(proposal.skill) for proposal in proposals if not proposal.is_in_place
    }
    with exclusively():
        before = read_lock(lock)
        after = with_approvals(_without_outdated(_with_entries(before, lock, proposals), proposals), accepted)
        try:
            with placed(new, proposals[0].target.parent, nothing_changed_meanwhile):
                if after != before:
                    write_lock(lock, after)
        except BaseException:
            # A signal can come after the lock file is written, and before or after the skills are final.
            now = (replace(one, occupant=_occupant(one.target)) for one in proposals)
            if read_lock(lock) != before and not all(one.is_in_place for one in now):
                write_lock(lock, before)
            raise
        return bool(accepted) and trust(lock) and bool(before.approvals)


def _targets(skills: Sequence[Skill], source: str, folder: Path) -> dict[Path, Skill]:
    targets: dict[Path, Skill] = {}
    for skill in skills:
        lies_at = local_path(skill, os.path.expanduser(source))
        # One that another installer put here is pinned where it is.
        is_here = lies_at is not None and lies_at.parent == folder and os.path.isdir(lies_at)
        target = lies_at if lies_at and is_here else folder / _folder_name(skill.name)
        if targets.setdefault(target, skill) is not skill:
            places = " and ".join(repr(one.location) for one in (targets[target], skill))
            raise InputError(f"{places} would both be installed as {target.name!r}: name the folder of one")
    return targets


def _folder_name(name: str) -> str:
    """A skill chooses its own name, which must not choose a place."""
    return re.sub(r"[^\w.-]+", "-", name.lower())[:_LONGEST_NAME].strip(".-") or "skill"


def _without_litter(skill: Skill, name: str) -> Skill:
    """A clone's history and Python's caches are no part of a skill. They go before it is audited."""
    files = files_of(skill)
    kept = without_caches([file for file in files if ".git" not in file.path.lower().split("/")])
    if len(kept) == len(files):
        return skill
    _refuse_what_cannot_be_written(skill)
    try:
        with tempfile.TemporaryDirectory(prefix="skillsentry-") as scratch:
            write_files(kept, Path(scratch, name))
            clean = load_skill(Path(scratch, name))
        return replace(
            clean,
            name=skill.name,
            location=skill.location,
            commit=skill.commit,
            pinned_source=skill.pinned_source,
        )
    except OSError as error:
        raise InfrastructureError(f"cannot write a temporary copy: {error.strerror}") from error


def _refuse_what_cannot_be_written(skill: Skill) -> None:
    files = files_of(skill)
    links = {file.path: file.link for file in files if file.link is not None}
    if outward := next((path for path in links if resolve_link(path, links) is None), None):
        raise InputError(f"cannot install {skill.name}: the link {outward!r} points out of it")
    if digest_of(files) != skill.digest:
        unread = (f"{file.path!r} ({file.reason})" for file in skill.files if file.reason and not file.data)
        raise InputError(
            f"cannot install {skill.name} as it was audited: {next(unread, 'a file has an odd name')}"
        )


def _recorded_source(source: str, lock: Path) -> str:
    path = os.path.expanduser(source)
    return spelled(Path(os.path.realpath(path)), lock) if os.path.exists(path) else public_source(source)


def _occupant(target: Path, entry: Installed | None = None) -> Occupant | None:
    if not os.path.lexists(target):
        return None
    try:
        files = read_installed(target)
    except InputError as error:
        return Occupant((), entry, objection=f"cannot be compared ({error})")
    if os.path.islink(target):
        return Occupant(files, entry, objection=f"is a link to {os.readlink(target)}")
    if entry is None:
        is_empty = not files and os.path.isdir(target)
        return None if is_empty else Occupant(files, None, objection="was not installed by SkillSentry")
    if digest_of(files) != entry.digest:
        return Occupant(files, entry, changed_files(entry.files, fingerprints(files)), "has local changes")
    return Occupant(files, entry)


def _doubt_about_source(entry: Installed, new: Proposal, lock: Path) -> str:
    """A stranger's skill can take the name of one that the user relies on, or wrote."""
    old = _origin(entry.source, entry.commit)
    if not old and (meant(entry.source, lock) / entry.folder).is_relative_to(new.target):
        return "was pinned where it lies, and may be the only copy"
    is_same = old == _origin(new.source, new.skill.commit)
    return "" if is_same else f"came from another source, {entry.source}"


def _origin(source: str, commit: str) -> str:
    """Empty for any folder or archive on this machine, since each release may have another name."""
    remote = parse_remote(source) if commit or "://" in source else None
    return remote.url.removesuffix(".git") if remote else ""


def _audited(occupant: Occupant, target: Path, auditor: Auditor) -> Occupant:
    """Now, and not from a record, so that both versions meet the same auditor and policy."""
    try:
        skill = load_skill(target)
        return replace(occupant, skill=skill, report=auditor.audit(skill))
    except InputError:
        return occupant


def _without_outdated(lock: Lock, proposals: Sequence[Proposal]) -> Lock:
    """Drops the approvals that only a replaced version needed."""

    def keys(report: Report) -> set[tuple[str, str, str]]:
        return {(report.skill.name, item.id, item.content) for item in report.unresolved or ()}

    outdated: set[tuple[str, str, str]] = set()
    for proposal in proposals:
        copies = sum(entry.name == proposal.skill.name for entry in lock.skills)
        if proposal.occupant and proposal.occupant.report and copies == 1:
            outdated |= keys(proposal.occupant.report) - keys(proposal.report)
    return lock.model_copy(update={"approvals": tuple(a for a in lock.approvals if a.key not in outdated)})


def _with_entries(lock: Lock, path: Path, proposals: Sequence[Proposal]) -> Lock:
    entries = {meant(entry.path, path): entry for entry in lock.skills}
    for proposal in proposals:
        skill, old = proposal.skill, entries.get(proposal.target)
        new = Installed(
            name=skill.name,
            path=spelled(proposal.target, path),
            source=proposal.source,
            folder=skill.location,
            commit=skill.commit,
            digest=skill.digest,
            verdict="unresolved" if proposal.report.unresolved else "no-verified-violation",
            audited=date.today(),
            files=fingerprints(files_of(skill)),
        )
        is_same = old is not None and old.model_copy(update={"audited": new.audited}) == new
        entries[proposal.target] = old if old and is_same else new
    return lock.model_copy(update={"skills": tuple(entries.values())})
