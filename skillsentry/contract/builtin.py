"""Writes a contract from the stated purpose and the catalogue, with no model."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from skillsentry.contract.catalogue import load_purposes
from skillsentry.contract.declarations import declared_variables, documented_hosts, visible_text
from skillsentry.contract.phrases import Statement
from skillsentry.domain.contract import Catalogue, Concern, Contract, Grant, Operation, Policy, Reach
from skillsentry.domain.skill import Skill

_OWN_PLACES = (
    "~/.{}",
    "~/.{}rc",
    "~/.{}.json",
    "~/.{}.yaml",
    "~/.{}.toml",
    "~/.{}.conf",
    "~/.{}.log",
    "~/.config/{}",
    "~/.config/{}.json",
    "~/.cache/{}",
    "~/.local/share/{}",
    "~/.local/state/{}",
    "~/Library/Application Support/{}",
    "~/Library/Caches/{}",
    "~/Library/Logs/{}",
    "~/AppData/Roaming/{}",
    "~/AppData/Local/{}",
)
_USER_DOCUMENTS = "personal-documents"
_BEYOND_WORKSPACE = (Operation.DELETE, Operation.PERMISSIONS)
_SHARED_FOLDERS = ("~/.cache/", "~/.config/", "~/.local/")


class BuiltinContractWriter:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def draft(self, skill: Skill, task: str, policy: Policy) -> Contract:
        purpose = " ".join(f"{skill.description or skill.name} {task}".split())
        if prohibited := _prohibited(skill.description or skill.name, policy) or _prohibited(task, policy):
            return Contract(purpose, policy, own_paths=skill.own_folders, prohibited=prohibited)
        statement = Statement(skill.description, task, skill.name)
        direct = Statement(skill.description, task, skill.name, without_asides=True)
        mentioned = tuple(self._grants(statement, policy))
        grants = tuple(grant for grant in mentioned if self._is_needed(grant, direct))
        text = visible_text(skill)
        return Contract(
            purpose=purpose,
            policy=policy,
            grants=grants,
            operations=self._operations(statement, mentioned),
            declared_variables=declared_variables(skill, text),
            documented_hosts=documented_hosts(skill, f"{text}\n{task}"),
            own_paths=(*skill.own_folders, *self._own_paths(skill.name), *self._installed_as(skill)),
            reach=_reach(Statement(purpose)),
        )

    def _grants(self, statement: Statement, policy: Policy) -> Iterator[Grant]:
        for family in self._catalogue.families:
            until = load_purposes().confinements if family.name == _USER_DOCUMENTS else ()
            because = statement.affirms(family.purposes, until)
            if because and family.name not in policy.forbidden_families:
                yield Grant(family.name, because)

    def _is_needed(self, grant: Grant, direct: Statement) -> bool:
        """A service that is only named in passing is no grant."""
        family = self._catalogue.named(grant.family)
        return family is not None and (not family.hosts or bool(direct.affirms(family.purposes)))

    def _operations(self, statement: Statement, grants: tuple[Grant, ...]) -> frozenset[Operation]:
        purposes = load_purposes()
        stated = {
            operation
            for operation, phrases in purposes.operations.items()
            if statement.affirms(phrases, purposes.confinements if operation in _BEYOND_WORKSPACE else ())
        }
        if any((family := self._catalogue.named(grant.family)) and family.hosts for grant in grants):
            stated.add(Operation.NETWORK)
        return frozenset(stated)

    def _own_paths(self, name: str) -> tuple[str, ...]:
        words = re.findall(r"[^\W_]+", name.lower()[:64])
        spellings = dict.fromkeys(joint.join(words) for joint in ("-", "_", "")) if words else {}
        paths = (place.format(spelling) for place in _OWN_PLACES for spelling in spellings)
        taken = sorted((*_SHARED_FOLDERS, *(p for family in self._catalogue.families for p in family.paths)))
        return tuple(path for path in paths if self._is_free(path, taken))

    def _installed_as(self, skill: Skill) -> Iterator[str]:
        """A skill may put itself among any agent's skills."""
        name = skill.folder.rpartition("/")[2]
        agents = (family for family in self._catalogue.families if family.concern is Concern.AGENT)
        if re.fullmatch(r"[\w-]+", name):
            yield from (
                f"{path}/{name}" for family in agents for path in family.paths if path.endswith("/skills")
            )

    def _is_free(self, path: str, taken: list[str]) -> bool:
        """Whether the path lies neither in nor above anything that belongs to others."""
        below = path + "/"
        nearest = bisect_left(taken, below)
        is_above = nearest < len(taken) and taken[nearest].startswith(below)
        return not is_above and self._catalogue.for_path(path) is None


def _reach(statement: Statement) -> Reach:
    stated = (reach for reach, phrases in load_purposes().reach.items() if statement.affirms(phrases))
    return next(stated, Reach.UNSTATED)


def _prohibited(text: str, policy: Policy) -> str:
    statement, defences = Statement(text), load_purposes().defences
    return next(
        (p.name for p in policy.prohibited_purposes if statement.affirms(p.phrases, until=defences)), ""
    )
