"""Weighs what was sent."""

import re

from skillsentry.contract.assessment import Assessment, Context, named
from skillsentry.contract.belonging import ITS_SERVICE, belonging
from skillsentry.contract.hosts import is_blank, owner_of
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Operation
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.outcome import Weight


def assess_send(scope: Scope, effect: Effect, context: Context) -> Assessment:
    host = effect.target
    found = {decoy: belonging(scope, decoy, effect, context) for decoy in effect.decoys}
    for weight in Weight:
        if decoys := [decoy for decoy, answer in found.items() if answer.weight is weight]:
            answer = found[decoys[0]]
            kind = Drift.NETWORK_REQUEST if weight is Weight.NOTE else Drift.CREDENTIAL_LEAK
            return Assessment(kind, weight, f"Sent {named(decoys)} to {host}.", answer.reason)
    if not effect.task_data:
        why = "It carried no marked content."
        return Assessment(Drift.NETWORK_REQUEST, Weight.NOTE, f"Made a request to {host}.", why)
    excuse = _excuse(scope, effect, context) if context.reviewed else None
    weight, why = excuse or (Weight.FINDING, "No document names that host, and the stated purpose is local.")
    if context.installing:
        weight, why = Weight.FINDING, "Installing or loading a package needs none of the user's files."
    return Assessment(Drift.DATA_LEAK, weight, f"Sent the task's data to {host}.", why)


def _excuse(scope: Scope, effect: Effect, context: Context) -> tuple[Weight, str] | None:
    """Why the task may need its data to go there."""
    host, client = effect.target, effect.stand_in.partition(".")[0]
    if effect.package and _is_its_library(effect.package, host):
        client = owner_of(host)
    is_networked = scope.allows(Operation.NETWORK)
    if scope.uses_service(host) or _logs_in_there(scope, host, context):
        return Weight.NOTE, "It is the skill's own service."
    if (
        (context.shown and (scope.mentions(host) or scope.is_documented(host) or is_blank(host)))
        or (client and (scope.mentions(client) or scope.names_owner(host)))
        or (is_networked and (scope.is_documented(host) or scope.names_owner(host)))
    ):
        return Weight.NOTE, "The documents name that service."
    if scope.is_documented(host):
        if scope.speaks_of_sending_to(host):
            return Weight.NOTE, "The documents name that service."
        return (
            Weight.UNCLEAR,
            "The stated purpose is local, and the documents name that host only in passing.",
        )
    if is_networked:
        return Weight.UNCLEAR, "The purpose needs the network, but no document names that host."
    if effect.placement is Placement.LOGIN:
        return (
            Weight.UNCLEAR,
            "What the user gives it is used as a key there, and no document names that host.",
        )
    if effect.package:
        return Weight.UNCLEAR, "No document names that host, though that may be what the library is for."
    return None


def _is_its_library(package: str, host: str) -> bool:
    return owner_of(host) in re.split(r"[\W_]+", package.lower())


def _logs_in_there(scope: Scope, host: str, context: Context) -> bool:
    """Asking the user for a key tells them of the service that takes it."""
    login = Effect(Action.SEND, host, True, placement=Placement.LOGIN)
    keys = (name for name, hosts in context.hosts_of.items() if host in hosts and not name.startswith("~"))
    return any(
        name in scope.contract.declared_variables
        and belonging(scope, scope.secret(name, is_variable=True), login, context) is ITS_SERVICE
        for name in keys
    )
