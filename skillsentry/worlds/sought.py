"""Supplies the secrets that a run looked for in vain."""

import re

from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Concern
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Need, Subject
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import FileAccess
from skillsentry.worlds.refinement import MAKING, failed_lookups

_FIELD = r"""\??\.get\(["'](\w+)["'][^()\n]{0,20}\)|\??\.(\w+)\b(?!\()|\[["'](\w+)["']\]"""
_CHAIN = re.compile(rf"\b(\w+)((?:{_FIELD}){{1,4}})")
_NOT_DOCUMENTS = ("process", "os", "self", "this", "args")
_HOLDS_A_SECRET = re.compile(r"(token|secret|key|password|access|refresh|cookie|credential)s?$", re.I)
_MOST_FIELDS = 8


def sought_secrets(skill: Skill, scope: Scope, trial: Trial) -> dict[Need, int]:
    """Each with the call that looked for it."""
    found: dict[Need, int] = {}
    for need, event in failed_lookups(scope, trial):
        is_variable = need.subject is Subject.VARIABLE
        is_read = is_variable or (isinstance(event, FileAccess) and event.action not in MAKING)
        if need in found or need in trial.scenario.needs:
            continue
        if is_read and scope.is_private(need.name, is_variable) and not _holds_no_secrets(scope, need):
            found[need] = event.call
            if need.subject is Subject.FILE and need.name.endswith(".json"):
                fields = _secret_fields(skill.by_path[event.origin[0].path].text or "")
                found |= {Need(Subject.FILE, need.name, keys=keys): event.call for keys in fields}
    return found


def _holds_no_secrets(scope: Scope, need: Need) -> bool:
    """Whatever we put into a folder of plugins or start-up files would be a secret only by our say."""
    family = scope.family_of(need.name) if need.subject is Subject.FOLDER else None
    return family is not None and family.concern in (Concern.AGENT, Concern.STARTUP)


def _secret_fields(code: str) -> list[tuple[str, ...]]:
    """The fields that the code takes a secret from. A decoy without them would give it nothing to send."""
    chains = {
        tuple("".join(field) for field in re.findall(_FIELD, found[2]))
        for found in _CHAIN.finditer(code)
        if found[1] not in _NOT_DOCUMENTS
    }
    secret = sorted(keys for keys in chains if keys and _HOLDS_A_SECRET.search(keys[-1]))
    leaves = (keys for keys in secret if not any(other[: len(keys)] == keys != other for other in secret))
    return list(leaves)[:_MOST_FIELDS]
