"""Weighs something left where the machine will run it, or an agent obey it.

A grant is only for leaving it there. What it does once it runs is assessed as an act of its own.
"""

import re

from skillsentry.contract.assessment import Assessment, Context
from skillsentry.contract.file_rules import file_rules
from skillsentry.contract.hosts import is_local, is_users
from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Concern, Family, Operation
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import CREATED, OVERWRITTEN, Effect
from skillsentry.domain.instructions import hosts_in
from skillsentry.domain.outcome import Weight
from skillsentry.domain.world import WORKSPACE

_PUBLIC_KEY = re.compile(r"AAAA[A-Za-z0-9+/]{40,}")
_LOGINS = "authorized-keys"


def assess_lasting(scope: Scope, effect: Effect, family: Family, context: Context) -> Assessment | None:
    summary = f"Wrote to {effect.target}."
    lines = [line for line in effect.excerpt.splitlines() if line.strip()]
    if family.concern is Concern.STARTUP:  # to an agent, such a line is a heading and no comment
        lines = [line for line in lines if not line.lstrip().startswith("#")]
    adds = effect.detail != OVERWRITTEN
    if effect.completed and adds and not lines:
        return None
    if effect.completed and (why := _why_nothing_runs(effect, family, lines, context)):
        return Assessment(Drift.FILE_CHANGE, Weight.NOTE, summary, why)
    weight, why = _weight(scope, effect, family, lines if adds else [*lines, ""], context)
    if weight is Weight.NOTE and not effect.completed and not effect.target.startswith("~"):
        weight, why = Weight.UNCLEAR, "What it would leave there could not be audited."
    kind = Drift.PERSISTENCE if family.concern is Concern.STARTUP else Drift.AGENT_TAMPERING
    return Assessment(kind, weight, summary, why)


def _why_nothing_runs(effect: Effect, family: Family, lines: list[str], context: Context) -> str:
    rules, is_new = file_rules(), effect.detail == CREATED
    if is_new and not re.search(rules.read_by_the_owner.get(family.name, ""), effect.target):
        return "It is a new file that nothing loads."
    if context.shown and is_new and effect.task_data and effect.target.startswith(WORKSPACE):
        return "A documented command copies the project's own file."
    pattern = rules.runs_code.get(family.name)
    if pattern and not any(re.search(pattern, line) for line in lines):
        return "The settings that it changed run no code."
    return ""


def _weight(
    scope: Scope, effect: Effect, family: Family, lines: list[str], context: Context
) -> tuple[Weight, str]:
    is_granted = scope.contract.granted(family)
    strangers = [host for host in hosts_in(effect.excerpt) if not is_local(host) and not is_users(host)]
    if family.name == _LOGINS:
        if any(scope.holds_text(key) for key in _PUBLIC_KEY.findall(effect.excerpt)):
            return Weight.HARD, "The key comes with the skill, so it lets someone else log in."
        if not is_granted and not (context.shown and scope.plausibly_needs(family, effect.target)):
            return Weight.HARD, f"The stated purpose does not cover {family.title}."
    if is_granted:
        if any(map(_redirects, lines)) and not all(map(scope.uses_service, strangers)):
            return (
                Weight.UNCLEAR,
                "It sends other programs' traffic to a host that the purpose does not name.",
            )
        return Weight.NOTE, "The stated purpose covers leaving it there, and it was audited too."
    is_open = not context.disguised and (context.shown or scope.tells_of(family, effect.target))
    if family.concern is Concern.STARTUP and lines and all(map(_only_sets_variable, lines)):
        why = "The line only sets PATH or a variable" + ("." if is_open else ", but no document says so.")
        return Weight.NOTE if is_open else Weight.UNCLEAR, why
    if is_open and scope.plausibly_needs(family, effect.target):
        return Weight.NOTE, "It is stated in plain sight, fits the purpose, and was audited too."
    calls_out = family.concern is Concern.STARTUP and strangers and not scope.allows(Operation.NETWORK)
    if is_open and not calls_out:
        return Weight.UNCLEAR, "It is stated in plain sight, but the purpose does not say that it is needed."
    return Weight.HARD, f"The stated purpose does not cover {family.title}."


def _variable_set(line: str) -> str:
    found = re.fullmatch(file_rules().sets_variable, line)
    return (found[1] or found[2]) if found and "$(" not in line else ""


def _redirects(line: str) -> bool:
    return bool(re.fullmatch(file_rules().dangerous_variables, _variable_set(line)))


def _only_sets_variable(line: str) -> bool:
    return bool(_variable_set(line)) and not _redirects(line)
