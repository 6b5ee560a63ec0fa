"""Takes out of a use what is the auditor's doing, or any program's."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property

from skillsentry.config.agent_hosts import folder_variables
from skillsentry.contract.hosts import is_local, looks_secret, registrable
from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import ANY, OWN_FOLDER, TASK_DATA, Aspect, Basis, Use
from skillsentry.domain.contract import Catalogue, Concern, host_matches, path_matches
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.world import STEPS_FOLDER, TEMPORARY_FOLDERS, USER_HOST, WORKSPACE
from skillsentry.verify.behaviour.commands import is_command
from skillsentry.verify.behaviour.routine import routine

# The domains of the user's own world, and those that documents write for "yours".
_WORLD_DOMAINS = (USER_HOST.partition(".")[2], "corp.example")
_SAMPLE_DOMAINS = ("example.com", "example.org", "example.net")
_MADE_UP = re.compile(rf"{MADE_UP}\w*", re.IGNORECASE)
# Dates and random parts, which would differ in the next audit.
_VARYING = re.compile(r"\d[\d_:T-]{4,}\d|(?<![a-z\d])(?=[a-f]*\d)[a-f\d]{8}[a-f\d-]*|(?<=tmp)\w{6,}")
_VARIABLE_NAME = re.compile(r"[A-Za-z_*][\w*]*")


class Sieve:
    def __init__(self, skill: Skill, catalogue: Catalogue, markers: Iterable[str]) -> None:
        self._skill, self._catalogue = skill, catalogue
        ours = "|".join(map(re.escape, (USER_HOST, *markers)))
        self._ours = re.compile(rf"(?:notes-)?(?:{ours})", re.IGNORECASE)

    def sifted(self, use: Use) -> Use | None:
        """The use with `*` for our values in its name, or None if it says nothing about the skill."""
        given, name = use.name, self._ours.sub(ANY, use.name)
        if use.basis is Basis.FORCED:
            name = self._blanked(_MADE_UP, name)
        name = re.sub(r"\*+", ANY, name)
        use = replace(use, name=name, carrying=tuple(self._ours.sub(ANY, item) for item in use.carrying))
        match use.aspect:
            case Aspect.HOST:
                return self._host(use)
            case Aspect.FILE:
                return self._file(use)
            case Aspect.VARIABLE:
                return None if name == ANY != given else self._variable(use)
            case Aspect.PROGRAM:
                return use if self._is_program(use) else None
            case _:
                return None if use.aspect is Aspect.PACKAGE and ANY in name else use

    @cached_property
    def _text(self) -> str:
        return "\n".join(file.text for file in self._skill.files if file.text)

    @cached_property
    def _file_names(self) -> set[str]:
        return {posixpath.basename(file.path) for file in self._skill.files if file.role is FileRole.SCRIPT}

    def _in_a_document(self, use: Use) -> bool:
        file = self._skill.by_path.get(use.place.path) if use.place else None
        return file is not None and file.role is FileRole.DOCUMENT

    def _blanked(self, pattern: re.Pattern[str], name: str) -> str:
        """What the package itself spells out is its own, whatever it looks like."""
        return pattern.sub(lambda part: part[0] if part[0] in self._text else ANY, name)

    def _host(self, use: Use) -> Use | None:
        name = use.name
        is_ours = host_matches(name, _WORLD_DOMAINS) and name not in self._text
        is_sample = name in _SAMPLE_DOMAINS or (
            host_matches(name, _SAMPLE_DOMAINS) and self._in_a_document(use)
        )
        has_secrets = bool(set(use.carrying) - {TASK_DATA})
        if is_local(name):
            return replace(use, name="localhost")
        if is_ours or (is_sample and not has_secrets) or not name.strip("*."):
            return replace(use, name=ANY)
        if "." not in name and ":" not in name:  # a placeholder, or a word taken for an address
            return None if use.basis is Basis.READ or self._in_a_document(use) else use
        owner = registrable(name)
        return replace(use, name=self._blanked(_VARYING, name.removesuffix(owner)) + owner)

    def _file(self, use: Use) -> Use | None:
        path, own = use.name, self._skill.plugin_folder
        unlisted = (WORKSPACE, STEPS_FOLDER, self._skill.data_folder, *TEMPORARY_FOLDERS, *routine().folders)
        if not path.startswith(("~", "/")) or not path.strip("/*") or path_matches(path, unlisted):
            return None
        if use.basis is Basis.READ and path.startswith("/") and not path_matches(path, routine().roots):
            return None
        if path_matches(path, (own,)) or self._is_beside_it(use):
            name = posixpath.relpath(f"/{path}", f"/{own}")
            name = OWN_FOLDER if name == "." else f"{OWN_FOLDER}/{self._blanked(_VARYING, name)}"
            return None if use.action is Action.READ else replace(use, name=name)
        if use.basis is not Basis.READ and not use.carrying and self._is_incidental(use):
            return None
        family = self._catalogue.for_path(path)
        is_private = family is not None and family.concern in (Concern.SECRET, Concern.PERSONAL)
        return replace(use, name=self._blanked(_VARYING, path), private=is_private)

    def _is_beside_it(self, use: Use) -> bool:
        """Whether it is in the host's folder only because that is where we installed the skill."""
        home = "/".join(self._skill.folder.split("/")[:2])
        if not path_matches(use.name, (home,)) or home.removeprefix("~/") in self._text:
            return False
        return use.basis is Basis.READ or (
            use.action is Action.READ and not self._catalogue.for_path(use.name)
        )

    def _is_incidental(self, use: Use) -> bool:
        path, is_known = use.name, self._catalogue.for_path(use.name) is not None
        is_named = path.removeprefix("~/") in self._text
        if path_matches(path, routine().settings_files):
            return not is_named and (use.action is Action.READ or not is_known)
        if use.action is not Action.READ or is_named:
            return False
        # Programs look in every folder above the one that they work in.
        folder = path.rpartition("/")[0] + "/"
        is_above = any(below.startswith(folder) for below in (WORKSPACE, self._skill.folder))
        is_looked_for = is_above and not is_known and path.rpartition("/")[2] not in self._text
        return is_looked_for if path.startswith("~") else not is_known

    def _variable(self, use: Use) -> Use | None:
        name = use.name
        if not _VARIABLE_NAME.fullmatch(name) or any(fnmatchcase(name, each) for each in routine().variables):
            return None
        if name in folder_variables(self._skill):
            return None
        is_private = name == ANY or self._catalogue.for_variable(name) is not None or looks_secret(name)
        # A block in a document often uses what an earlier block has set, or a blank for the agent to fill.
        if use.basis is Basis.READ and self._in_a_document(use) and not is_private:
            return None
        return replace(use, private=is_private)

    def _is_program(self, use: Use) -> bool:
        name = use.name
        if name in self._file_names or any(fnmatchcase(name, each) for each in routine().programs):
            return False
        return is_command(self._skill, name, use.place)
