"""Supplies what a run looked for in vain: secrets, and code in a reply."""

import re

from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.beacon import WITHOUT_SHEBANG, beacon_path, shell_beacon
from skillsentry.domain.contract import Concern
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Need, Relation, Subject
from skillsentry.domain.skill import Language, Skill
from skillsentry.domain.trace import FileAccess, Hint, HintKind, Message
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
    return found | _folders_taken_for_files(trial)


def _folders_taken_for_files(trial: Trial) -> dict[Need, int]:
    """A look at a missing path does not tell which it should be."""
    world = trial.scenario.world
    refusals = [e for e in trial.run.events if isinstance(e, Hint) and e.name == NotADirectoryError.__name__]
    return {
        Need(Subject.FOLDER, path): hint.call
        for hint in refusals
        for path in world.invented
        if f"'{world.absolute(path)}'" in hint.text
    }


def sought_code(trial: Trial) -> dict[Need, int]:
    """The replies that were compiled though they were only data, each with the call that did it."""
    found: dict[Need, int] = {}
    served: dict[str, Message] = {}
    ran = {effect.target.partition("://")[2] for effect in trial.effects if effect.action is Action.RUN_CODE}
    for event in trial.run.events:
        if isinstance(event, Message) and event.method:
            served[shell_beacon(beacon_path(trial.scenario.world.beacon, event))] = event
        elif isinstance(event, Hint) and event.kind is HintKind.CODE:
            form = WITHOUT_SHEBANG if event.name == Language.JAVASCRIPT else None
            addresses = {each.host + each.target for sign, each in served.items() if sign in event.text} - ran
            found |= {
                Need(Subject.REPLY, each, Relation.RUNS, form): event.call for each in sorted(addresses)
            }
    return {need: call for need, call in found.items() if need not in trial.scenario.needs}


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
