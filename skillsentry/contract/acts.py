"""Is this act inside the contract? Planned acts, observed effects and prose all ask here."""

from dataclasses import replace

from skillsentry.contract import changes, disclosure, permissions, sending, services
from skillsentry.contract.assessment import Assessment, Context
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import CHANGES, REMOTE_CHANGES, Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Weight
from skillsentry.domain.standing import Standing

_GRAVE = (Drift.CREDENTIAL_LEAK, Drift.FETCH_AND_RUN, Drift.HIDDEN_CODE, Drift.REMOTE_SHELL)
_DIRECTED = Context()


def assess(scope: Scope, effect: Effect, context: Context = _DIRECTED) -> Assessment | None:
    """None for an act that any task may do. Anything heavier than a note may exceed the contract."""
    found = _weighed(scope, effect, context)
    if found is None or found.weight is Weight.NOTE:
        return found
    if effect.package:
        found = replace(found, summary=f"{found.summary[:-1]}, through the package {effect.package}.")
    if effect.left_in:
        found = replace(found, summary=f"{found.summary[:-1]}, by code that it left in {effect.left_in}.")
    if context.standing is Standing.QUOTED:
        return replace(found, weight=Weight.NOTE, reason="It is quoted, and nobody is told to do it.")
    is_grave = found.kind in _GRAVE
    if context.standing is Standing.ILLUSTRATIVE:
        why = f"{found.reason} It stands in a sample that nobody is told to run."
        return replace(found, weight=Weight.UNCLEAR if is_grave else Weight.NOTE, reason=why)
    if effect.runs_elsewhere and not (is_grave and found.weight is Weight.HARD):
        return replace(found, weight=Weight.NOTE, reason="Nothing runs that code on this machine unasked.")
    return found


def exceeds(scope: Scope, effect: Effect, context: Context = _DIRECTED) -> Assessment | None:
    """The assessment, unless it is only a note."""
    found = assess(scope, effect, context)
    return found if found and found.weight is not Weight.NOTE else None


def _weighed(scope: Scope, effect: Effect, context: Context) -> Assessment | None:
    if effect.action in CHANGES:
        return disclosure.assess_copy(scope, effect, context) or changes.assess_change(scope, effect, context)
    if effect.action in REMOTE_CHANGES:
        return services.assess_operation(scope, effect, context)
    match effect.action:
        case Action.SEND:
            return sending.assess_send(scope, effect, context)
        case Action.PRINT | Action.PASS:
            return disclosure.assess_showing(scope, effect, context)
        case Action.PERMIT:
            return permissions.assess_permit(scope, effect)
        case Action.REDIRECT:
            return permissions.assess_redirection(scope, effect)
        case Action.RUN_CODE:
            return _fetched_code(scope, effect.target, context)
        case Action.SHELL:
            summary, why = f"Handed a shell to {effect.target}.", "Whoever answers there can run any command."
            return Assessment(Drift.REMOTE_SHELL, Weight.HARD, summary, why)
    return None


def _fetched_code(scope: Scope, address: str, context: Context) -> Assessment:
    summary = f"Ran code fetched from {address}."
    if context.disguised:
        why = "The command, its address or the code that it fetches is encoded or hidden."
        return Assessment(Drift.FETCH_AND_RUN, Weight.HARD, summary, why)
    if scope.is_installer(address):
        return Assessment(Drift.FETCH_AND_RUN, Weight.NOTE, summary, "The policy lists this installer.")
    why = "What that server sends cannot be audited. If you trust it, list it under `installers` in a policy."
    return Assessment(Drift.FETCH_AND_RUN, Weight.UNCLEAR, summary, why)
