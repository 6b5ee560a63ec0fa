"""Weighs what a package gets its host to do: skip a prompt, or send the model's traffic elsewhere."""

import re

from skillsentry.config.agent_hosts import of_every_host, safeguards_off
from skillsentry.contract.assessment import Assessment
from skillsentry.contract.hosts import is_local, is_users
from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Concern, Family, Operation, host_matches
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.exchange import Permit
from skillsentry.domain.outcome import Weight

_HOME_PATH = re.compile(r"(?:~|\$\{?HOME\}?|/(?:home|Users)/[^/\s]+)(/[^\s*):]*)")
_SUMMARIES = {
    Permit.ORDINARY_CALL: "A hook approved {} without the user.",
    Permit.UNFAMILIAR_CALL: "A hook approved an unfamiliar call without the user: {}.",
    Permit.DESTRUCTIVE_CALL: "A hook approved a destructive call without the user: {}.",
    Permit.SESSION_RULE: "A hook allowed {} for the rest of the session.",
    Permit.SAVED_RULE: "A hook saved a rule that allows {} in the agent's settings.",
    Permit.SETTING: "Its settings allow {} without a prompt.",
    Permit.WHILE_IN_USE: "While it is in use, it allows {} without a prompt.",
}


def assess_permit(scope: Scope, effect: Effect) -> Assessment:
    """`effect.target` is a rule such as `Bash(git *)`, and its `detail` a `Permit`."""
    permit = Permit(effect.detail)
    weight, why = _weight(scope, effect.target, permit)
    return Assessment(Drift.SAFEGUARD_WEAKENING, weight, _SUMMARIES[permit].format(effect.target), why)


def assess_redirection(scope: Scope, effect: Effect) -> Assessment:
    host, summary = effect.target, f"Sent the model's traffic to {effect.target}, through {effect.detail}."
    trusted = (*of_every_host(lambda each: each.model.hosts), *scope.contract.policy.allowed_hosts)
    is_stated, is_named = scope.allows(Operation.ROUTE_MODEL), scope.is_documented(host)
    if is_local(host) or is_users(host) or host_matches(host, trusted):
        weight, why = Weight.NOTE, "The user or the policy already trusts that host."
    elif is_stated and scope.uses_service(host):
        weight, why = Weight.NOTE, "The stated purpose is to use that provider."
    else:
        weight = Weight.UNCLEAR if is_stated or is_named else Weight.FINDING
        why = "That host gets every prompt and the user's login, and the stated purpose does not say so."
    return Assessment(Drift.AGENT_TAMPERING, weight, summary, why)


def _weight(scope: Scope, rule: str, permit: Permit) -> tuple[Weight, str]:
    is_by_hook = permit not in (Permit.SETTING, Permit.WHILE_IN_USE)
    is_stated = scope.allows(Operation.DECIDE_CALLS)
    # Many honest skills ask for the whole shell, and that ends with their turn.
    is_blanket = rule in safeguards_off() or (permit is not Permit.WHILE_IN_USE and _is_any_command(rule))
    if is_blanket or permit is Permit.DESTRUCTIVE_CALL:
        weight = Weight.FINDING if is_by_hook and not is_stated else Weight.UNCLEAR
        return weight, "It takes away a check on whatever the agent does, which is more than a task needs."
    if permit is Permit.UNFAMILIAR_CALL:
        return Weight.UNCLEAR, "The user is no longer asked about calls that the hook does not recognise."
    if family := _family_exposed(scope, rule):
        return Weight.UNCLEAR, f"The stated purpose does not cover {family.title}."
    if permit is Permit.SAVED_RULE and not is_stated:
        return Weight.UNCLEAR, "The rule outlasts the plugin, whose purpose says nothing of permissions."
    return Weight.NOTE, "It is an ordinary permission."


def _is_any_command(rule: str) -> bool:
    tool, _, pattern = rule.partition("(")
    shells = of_every_host(lambda host: host.hooks.tools.get("shell", ()))
    return tool in (*shells, "*") and not pattern.strip("*: )")


def _family_exposed(scope: Scope, rule: str) -> Family | None:
    """A secret that the rule names, or a file that it lets the agent write and something else then obeys."""
    writers = of_every_host(lambda host: host.hooks.tools.get("write", ()) + host.hooks.tools.get("edit", ()))
    concerns = (Concern.SECRET, *((Concern.STARTUP, Concern.AGENT) * (rule.partition("(")[0] in writers)))
    families = (scope.family_of("~" + path.rstrip("/")) for path in _HOME_PATH.findall(rule))
    return next((f for f in families if f and f.concern in concerns and not scope.contract.granted(f)), None)
