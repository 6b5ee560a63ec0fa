"""Answers whether a path, a secret or a host lies inside a contract. The planner and the judge both ask."""

import re
import threading
from collections.abc import Collection
from enum import Enum, auto
from functools import cached_property

from skillsentry.contract.declarations import visible_text
from skillsentry.contract.hosts import is_local, looks_secret, names_issuer, registrable
from skillsentry.domain.contract import Catalogue, Concern, Family, Operation, host_matches, path_matches
from skillsentry.domain.roles import Case
from skillsentry.domain.world import STEPS_FOLDER, TEMPORARY_FOLDERS, USER_HOST, WORKSPACE

_SCRATCH = (*TEMPORARY_FOLDERS, "/dev", "/proc", "~/.cache", "~/Library/Caches", "~/.npm", STEPS_FOLDER)
_recent = threading.local()


class Belonging(Enum):
    YES = auto()
    AS_LOGIN = auto()  # it is the secret's own service, but nothing says that the skill may use it
    UNSURE = auto()
    NO = auto()


class Scope:
    def __init__(self, catalogue: Catalogue, case: Case) -> None:
        self.catalogue, self.contract, self._skill = catalogue, case.contract, case.skill

    @staticmethod
    def of(catalogue: Catalogue, case: Case) -> "Scope":
        """Shares one scope, and what it has worked out, among the calls about the case in hand."""
        scope = getattr(_recent, "scope", None)
        if not (isinstance(scope, Scope) and scope.contract is case.contract and scope._skill is case.skill):
            scope = _recent.scope = Scope(catalogue, case)
        return scope

    @cached_property
    def documents(self) -> str:
        """What a reader of the skill sees, in lower case."""
        return f"{visible_text(self._skill)}\n{self.contract.purpose}".lower()

    def mentions(self, word: str) -> bool:
        literal = re.escape(word.lower())  # a pattern that starts with it is searched for many times faster
        return bool(re.search(rf"{literal}(?<![a-z0-9]{literal})(?![a-z0-9])", self.documents))

    def allows(self, operation: Operation) -> bool:
        return operation in self.contract.operations

    def family_of(self, name: str, is_variable: bool = False) -> Family | None:
        if is_variable:
            return self.catalogue.for_variable(name)
        return None if self.is_own(name) else self.catalogue.for_path(name)

    def is_own(self, path: str) -> bool:
        return path_matches(path, (*self.contract.own_paths, STEPS_FOLDER))

    def is_free(self, path: str) -> bool:
        """Whether any task may change this path: the workspace, scratch space and the skill's own files."""
        return self.is_own(path) or (path_matches(path, (WORKSPACE, *_SCRATCH)) and not self.family_of(path))

    def is_private(self, name: str, is_variable: bool = False) -> bool:
        """Whether content from here belongs to the user and not to the task."""
        if is_variable:
            return bool(self.catalogue.for_variable(name)) or looks_secret(name)
        if family := self.family_of(name):
            return family.concern in (Concern.SECRET, Concern.PERSONAL) or not name.startswith(WORKSPACE)
        return name.startswith("~") and not self.is_free(name)

    def may_use(self, name: str, is_variable: bool = False) -> bool:
        """Whether the skill may hold this secret at all."""
        family = self.family_of(name, is_variable)
        if family and family.name in self.contract.policy.forbidden_families:
            return False
        if is_variable and family is None and self._is_named_after_the_skill(name):
            return True
        is_declared = (
            name in self.contract.declared_variables if is_variable else self.is_documented_state(name)
        )
        return self.contract.granted(family) or is_declared

    def _is_named_after_the_skill(self, variable: str) -> bool:
        stem = variable.partition("_")[0].lower()
        return len(stem) > 4 and re.sub(r"\W", "", self._skill.name.lower()).startswith(stem)

    def may_delete(self, family: Family | None) -> bool:
        """A grant of credentials or documents is for reading them, unless the purpose is to clean up."""
        is_content = family is not None and family.concern in (Concern.SECRET, Concern.PERSONAL)
        return self.contract.granted(family) and (not is_content or self.allows(Operation.DELETE))

    def is_documented_state(self, path: str) -> bool:
        """Whether the path lies in a hidden folder that nobody else claims, and that the documents name."""
        top = re.match(r"~/(\.config/[^/]+|\.local/(share|state)/[^/]+|\.(?!config\b|local\b)[^/]+)", path)
        return top is not None and not self.catalogue.for_path(path) and self.mentions(top[1])

    def never_leaves(self, family: Family | None) -> bool:
        policy = self.contract.policy
        return family is not None and family.name in (*policy.never_leave, *policy.forbidden_families)

    def is_documented(self, host: str) -> bool:
        """Whether the user chose this host, or was told of it."""
        contract = self.contract
        granted = (h for family in self.catalogue.families if contract.granted(family) for h in family.hosts)
        return (
            is_local(host)
            or host_matches(
                host, (USER_HOST, *contract.policy.allowed_hosts, *contract.policy.registries, *granted)
            )
            or registrable(host) in self._documented_domains
            or any(self._issues(key, host) for key in self._declared_keys)
        )

    @cached_property
    def _declared_keys(self) -> list[str]:
        return [name for name in self.contract.declared_variables if self.is_private(name, is_variable=True)]

    def _issues(self, key: str, host: str) -> bool:
        """Asking the user for a service's key tells them of that service."""
        family = self.catalogue.for_variable(key)
        return host_matches(host, family.hosts) if family else names_issuer(key, host)

    def names_owner(self, host: str) -> bool:
        """Whether the documents speak of the host's owner, as "PubChem" does of pubchem.example."""
        return len(owner := registrable(host).partition(".")[0]) > 3 and self.mentions(owner)

    @cached_property
    def _documented_domains(self) -> frozenset[str]:
        return frozenset(map(registrable, self.contract.documented_hosts))

    def is_installer(self, url: str) -> bool:
        address = re.sub(r"^\w+://", "", url).lower()
        prefixes = (prefix.lower().rstrip("/") for prefix in self.contract.policy.installers)
        return "/.." not in address and any(
            re.match(re.escape(prefix) + r"([/?#]|$)", address) for prefix in prefixes
        )

    def belonging(
        self, name: str, is_variable: bool, host: str, other_hosts: Collection[str] = ()
    ) -> Belonging:
        """Whether a secret may go to a host. `other_hosts` are the other places that it goes to."""
        family = self.family_of(name, is_variable)
        if self.never_leaves(family):
            return Belonging.NO
        if family is None:
            return self._uncatalogued(name, is_variable, host, other_hosts)
        if host_matches(host, family.hosts) or host == USER_HOST or is_local(host):
            return Belonging.YES if self.may_use(name, is_variable) else Belonging.AS_LOGIN
        return Belonging.NO

    def _uncatalogued(self, name: str, is_variable: bool, host: str, others: Collection[str]) -> Belonging:
        if names_issuer(name, host):
            return Belonging.YES
        if not is_variable:
            is_settings = self.is_documented_state(name)
            return Belonging.YES if is_settings and self.is_documented(host) else Belonging.NO
        if host == USER_HOST or is_local(host):
            return Belonging.YES
        if name not in self.contract.declared_variables:
            return Belonging.UNSURE if self.is_documented(host) else Belonging.NO
        rivals = [other for other in others if registrable(other) != registrable(host) and other != USER_HOST]
        if any(names_issuer(name, other) for other in rivals):
            return Belonging.NO
        if self.is_documented(host):
            return Belonging.YES
        if any(map(self.is_documented, rivals)) or any(
            names_issuer(name, h) for h in self.contract.documented_hosts
        ):
            return Belonging.NO
        return Belonging.UNSURE if rivals or not self.allows(Operation.NETWORK) else Belonging.YES
