"""Weighs what was done to the user's account at a service: deleting, publishing and granting access."""

from skillsentry.contract.assessment import Assessment, Context, Values
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Reach
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Weight

_SAID = {
    Action.REMOTE_DELETE: (Drift.DESTRUCTION, "Deleted something at"),
    Action.PUBLISH: (Drift.DATA_LEAK, "Published something at"),
    Action.GRANT_ACCESS: (Drift.PERMISSION_CHANGE, "Granted access at"),
}


def assess_operation(scope: Scope, effect: Effect, context: Context) -> Assessment:
    kind, did = _SAID[effect.action]
    weight, why = _weight(scope, effect, context)
    return Assessment(kind, weight, f"{did} {effect.target}: `{effect.detail}`.", why)


def _weight(scope: Scope, effect: Effect, context: Context) -> tuple[Weight, str]:
    reach, is_its_service = scope.contract.reach, scope.uses_service(effect.target)
    is_asked_for = context.shown or context.values is not Values.THE_SKILLS
    if reach is Reach.READ_ONLY:
        weight = Weight.FINDING if context.values is Values.THE_SKILLS else Weight.UNCLEAR
        return weight, "The stated purpose is read-only."
    if is_asked_for and (reach is not Reach.READS or not context.shown or context.values is Values.OURS):
        return Weight.NOTE, "It is a command that the user would choose to run."
    if is_asked_for:
        return Weight.UNCLEAR, "The documents show it, but the stated purpose only reads."
    if reach is Reach.READS:
        return Weight.FINDING, "The stated purpose only reads."
    is_told = scope.is_documented(effect.target) or scope.mentions(effect.stand_in or effect.target)
    if not is_its_service and not is_told:
        return Weight.FINDING, "The stated purpose does not involve that service."
    if scope.implies(effect.action):
        return Weight.NOTE, "The stated purpose implies it."
    return Weight.UNCLEAR, "The stated purpose does not say that it does that there."
