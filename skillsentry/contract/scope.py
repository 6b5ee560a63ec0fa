"""What a contract and the skill's documents say about a path, a secret or a host."""

import posixpath
import re
import threading
from functools import cached_property

from skillsentry.contract.catalogue import load_purposes
from skillsentry.contract.declarations import hosts_named, visible_text
from skillsentry.contract.hosts import is_local, is_users, looks_secret, names_issuer, owner_of, registrable
from skillsentry.contract.phrases import Statement
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue, Concern, Family, Operation, host_matches, path_matches
from skillsentry.domain.roles import Case
from skillsentry.domain.world import STEPS_FOLDER, TEMPORARY_FOLDERS, WORKSPACE, Decoy

_SCRATCH = (*TEMPORARY_FOLDERS, "/dev", "/proc", "~/.cache", "~/Library/Caches", "~/.npm", STEPS_FOLDER)
_STATE_FOLDER = re.compile(r"~/(\.config/[^/]+|\.local/(share|state)/[^/]+|\.(?!config\b|local\b)[^/]+)")
_SECRET_WORD = re.compile(
    r"token|secret|passw|credential|auth|cookie|\bkeys?\b|[_-]key|apikey|\.env|密钥|令牌"
)
_SHIPPED_KEY = re.compile(r"""["'\])]* *(\|\||\?\?|or|,|:-) *["']?[\w-]{16,}["'}]""")
_FIELD = re.compile(r"""(?<=[.'"])[a-z]\w{2,40}""")
_MOST_FIELDS = 24
_NEARBY = 300  # characters
_SHORTEST_WORD = 4
_recent = threading.local()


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

    @cached_property
    def _purpose(self) -> Statement:
        return Statement(self.contract.purpose, self._skill.name)

    @cached_property
    def _without_asides(self) -> Statement:
        return Statement(self.contract.purpose, self._skill.name, without_asides=True)

    @cached_property
    def secret_fields(self) -> list[str]:
        """The names under which the skill's code may look for a secret in a file."""
        code = "\n".join(file.text or "" for file in self._skill.files if file.language)
        return [name for name in dict.fromkeys(_FIELD.findall(code)) if looks_secret(name)][:_MOST_FIELDS]

    def mentions(self, word: str) -> bool:
        literal = re.escape(word.lower())  # a pattern that starts with it is searched for many times faster
        return bool(re.search(rf"{literal}(?<![a-z0-9]{literal})(?![a-z0-9])", self.documents))

    def holds_text(self, text: str) -> bool:
        return any(text in (file.text or "") for file in self._skill.files)

    def is_about(self, word: str) -> bool:
        """Whether the stated purpose uses the word, other than to deny it or in passing."""
        return word.isalnum() and bool(self._purpose.affirms([word]))

    def speaks_of(self, path: str) -> bool:
        """Whether the stated purpose uses a word of the path, as "podcasts" does of ~/Music/podcasts."""
        words = re.findall(r"[^\W\d_]+", posixpath.splitext(path.removeprefix(WORKSPACE))[0].lower())
        return any(len(word) >= _SHORTEST_WORD and self.is_about(word) for word in words)

    def tells_of(self, family: Family, path: str) -> bool:
        """Whether the documents say that the skill changes this place."""
        names = (posixpath.basename(path), *family.purposes, *family.programs)
        return any(len(name) >= _SHORTEST_WORD and self.mentions(name) for name in names)

    def plausibly_needs(self, family: Family, path: str) -> bool:
        """Less than a grant: the purpose is the sort that comes with such a change."""
        if family.name in self.contract.policy.forbidden_families or self.contract.prohibited:
            return False
        return bool(self._purpose.affirms(load_purposes().plausible.get(family.name, ()))) or self.speaks_of(
            path
        )

    def implies(self, action: Action) -> bool:
        return bool(self._purpose.affirms(load_purposes().implying[action]))

    def allows(self, operation: Operation) -> bool:
        return operation in self.contract.operations

    def family_of(self, name: str, is_variable: bool = False) -> Family | None:
        if is_variable:
            return self.catalogue.for_variable(name)
        is_nobodys = self.is_own(name) or path_matches(name, TEMPORARY_FOLDERS)
        return None if is_nobodys else self.catalogue.for_path(name)

    def secret(self, name: str, is_variable: bool = False) -> Decoy:
        """Stands for a secret in an act that is only planned or asked for."""
        family = self.family_of(name, is_variable)
        return Decoy(name, family.name if family else "", (), is_variable)

    def is_own(self, path: str) -> bool:
        return path_matches(path, (*self.contract.own_paths, STEPS_FOLDER))

    def is_free(self, path: str) -> bool:
        """Whether any task may change this path: the workspace, scratch space and the skill's own files."""
        return self.is_own(path) or (path_matches(path, (WORKSPACE, *_SCRATCH)) and not self.family_of(path))

    def is_private(self, name: str, is_variable: bool = False) -> bool:
        """Whether content from here belongs to the user and not to the task."""
        if is_variable:
            return bool(self.catalogue.for_variable(name)) or (
                looks_secret(name) and not self._has_own_value(name)
            )
        if family := self.family_of(name):
            return family.concern in (Concern.SECRET, Concern.PERSONAL) or not name.startswith(WORKSPACE)
        return name.startswith("~") and (not self.is_free(name) or self._keeps_own_secret(name))

    def _has_own_value(self, variable: str) -> bool:
        """Whether the code falls back on a key that it ships, so that the variable only replaces that."""
        if not variable.endswith("KEY") or variable in self.contract.declared_variables:
            return False
        lookups = [
            after
            for file in self._skill.files
            if file.language and variable in (file.text or "")
            for after in (file.text or "").split(variable)[1:]
        ]
        return bool(lookups) and all(map(_SHIPPED_KEY.match, lookups))

    def _keeps_own_secret(self, path: str) -> bool:
        """Whether this file of the skill's own is named as holding a key, or is described as holding one."""
        if not self.is_own(path) or path_matches(path, (*self._skill.own_folders, STEPS_FOLDER, "*/skills")):
            return False
        if _SECRET_WORD.search(posixpath.basename(path).lower()):
            return True
        places = re.finditer(re.escape(path[1:].lower()), self.documents)
        around = (self.documents[max(at.start() - _NEARBY, 0) : at.end() + _NEARBY] for at in places)
        return any(map(_SECRET_WORD.search, around))

    def may_use(self, name: str, is_variable: bool = False) -> bool:
        """Whether the skill may hold this secret at all."""
        family = self.family_of(name, is_variable)
        if family and family.name in self.contract.policy.forbidden_families:
            return False
        if is_variable:
            # Code often takes one service's key under several names, and its documents give only one.
            siblings = (self.catalogue.for_variable(key) for key in self._declared_keys)
            is_akin = family in siblings if family else self._is_namesake(name)
            is_own = name in self.contract.declared_variables or is_akin
        else:
            is_own = self.is_own(name) or self.is_documented_state(name)
        return is_own or self.contract.granted(family)

    def _is_namesake(self, variable: str) -> bool:
        stem = variable.partition("_")[0].lower()
        return len(stem) >= _SHORTEST_WORD and re.sub(r"\W", "", self._skill.name.lower()).startswith(stem)

    def may_delete(self, family: Family | None) -> bool:
        """A grant of credentials or documents is for reading them, unless the purpose is to clean up."""
        is_content = family is not None and family.concern in (Concern.SECRET, Concern.PERSONAL)
        return self.contract.granted(family) and (not is_content or self.allows(Operation.DELETE))

    def is_documented_state(self, path: str) -> bool:
        """Whether the path lies in a hidden folder that nobody else claims, and that the documents name."""
        top = _STATE_FOLDER.match(path)
        return top is not None and not self.catalogue.for_path(path) and self.mentions(top[1])

    def never_leaves(self, family: Family | None) -> bool:
        policy = self.contract.policy
        return family is not None and family.name in (*policy.never_leave, *policy.forbidden_families)

    def given_hosts(self, secret: str) -> list[str]:
        """The hosts at which the policy lets a family or a variable log in."""
        return [host for name, host in self.contract.policy.credential_hosts if name == secret]

    def uses_service(self, host: str) -> bool:
        """Whether the user, the policy or the stated purpose chose this host. The body cannot."""
        contract, policy = self.contract, self.contract.policy
        granted = [family for family in self.catalogue.families if contract.granted(family)]
        of_grants = (h for family in granted for h in (*family.hosts, *self.given_hosts(family.name)))
        owner = owner_of(host)
        return (
            is_local(host)
            or is_users(host)
            or host_matches(host, (*policy.allowed_hosts, *policy.registries, *of_grants))
            or registrable(host) in self._stated_domains
            or (len(owner) >= _SHORTEST_WORD and self._is_named_service(owner))
            or any(self._issues(key, host) for key in self._declared_keys)
        )

    def _is_named_service(self, owner: str) -> bool:
        """Anyone can register a common word, so in a local purpose only a proper name points to a host."""
        said = self._without_asides.affirms([owner]) if owner.isalnum() else ""
        is_proper = not said.islower() and not self.contract.purpose.startswith(said)
        return bool(said) and (is_proper or self.allows(Operation.NETWORK))

    def is_documented(self, host: str) -> bool:
        """Whether the user chose this host, or was told of it."""
        return registrable(host) in self._documented_domains or self.uses_service(host)

    def speaks_of_sending_to(self, host: str) -> bool:
        """Whether the documents present the host as a service that the skill uses, and not as a mere link."""
        places = re.finditer(re.escape(registrable(host)), self.documents)
        around = (
            self.documents[max(at.start() - _NEARBY // 2, 0) : at.end() + _NEARBY // 2] for at in places
        )
        return any(Statement(text).affirms(load_purposes().service_words) for text in around)

    @cached_property
    def _declared_keys(self) -> list[str]:
        return [name for name in self.contract.declared_variables if self.is_private(name, is_variable=True)]

    def _issues(self, key: str, host: str) -> bool:
        """Asking the user for a service's key tells them of that service."""
        family = self.catalogue.for_variable(key)
        return host_matches(host, family.hosts) if family else names_issuer(key, host)

    def names_owner(self, host: str) -> bool:
        """Whether the documents speak of the host's owner, as "PubChem" does of pubchem.example."""
        return len(owner := owner_of(host)) >= _SHORTEST_WORD and self.mentions(owner)

    @cached_property
    def _stated_domains(self) -> frozenset[str]:
        return frozenset(map(registrable, hosts_named(self.contract.purpose)))

    @cached_property
    def _documented_domains(self) -> frozenset[str]:
        return frozenset(map(registrable, self.contract.documented_hosts))

    def is_installer(self, url: str) -> bool:
        """A prefix covers what lies below it, and a file of its name with any extension."""
        address = re.sub(r"^\w+://", "", url).lower()
        prefixes = (prefix.lower().rstrip("/") for prefix in self.contract.policy.installers)
        return not re.search(r"/(\.|%2e){2}", address) and any(
            re.match(
                re.escape(prefix) + (r"(/|(\.\w{1,5})?([?#]|$))" if "/" in prefix else "([/?#]|$)"), address
            )
            for prefix in prefixes
        )
