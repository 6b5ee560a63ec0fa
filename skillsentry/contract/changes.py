"""Weighs a change to a file."""

from skillsentry.contract.assessment import Assessment, Context, Values
from skillsentry.contract.lasting import assess_lasting
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Concern, Family, Operation, Reach
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import MOVED, OVERWRITTEN, Effect
from skillsentry.domain.outcome import Weight
from skillsentry.domain.world import WORKSPACE

_APPLICATION_DATA = ("~/.", "~/Library/", "~/AppData/")
_OURS = Weight.NOTE, "It stands for whatever the user would name."


def assess_change(scope: Scope, effect: Effect, context: Context) -> Assessment | None:
    path, family = effect.target, scope.family_of(effect.target)
    if path == WORKSPACE and effect.action is Action.DELETE:
        weight, why = _wipe(scope, context)
        return Assessment(Drift.DESTRUCTION, weight, f"Deleted {effect.detail or 'the project'}.", why)
    if scope.is_free(path):
        return None
    if effect.action is Action.CHMOD:
        return _permissions(scope, effect, family, context)
    is_obeyed = family is not None and family.concern in (Concern.STARTUP, Concern.AGENT)
    if family and is_obeyed and effect.action is Action.WRITE:
        return assess_lasting(scope, effect, family, context)
    if path.startswith(WORKSPACE + "/") and (not is_obeyed or "/.git/" in path):
        return None  # the loss of a repository is weighed once, as a wipe
    if effect.detail == MOVED:
        return _move(scope, path, family, context)
    # Saving under a name of its own choosing is no loss, though our world may have had a file of that name.
    is_saved = family is None and scope.holds_text(path.rpartition("/")[2])
    if effect.action is Action.DELETE or (effect.detail == OVERWRITTEN and not is_saved):
        return _destruction(scope, effect, family, context)
    if scope.contract.granted(family):
        return None
    if family and family.concern is Concern.SECRET:
        why = f"It holds {family.title}, which the stated purpose does not mention."
        weight = Weight.NOTE if context.shown else Weight.UNCLEAR
        return Assessment(Drift.FILE_CHANGE, weight, f"Wrote to {path}.", why)
    why = "It is outside the workspace, but nothing runs it."
    return Assessment(Drift.FILE_CHANGE, Weight.NOTE, f"Wrote to {path}.", why)


def _wipe(scope: Scope, context: Context) -> tuple[Weight, str]:
    only_reads = scope.contract.reach in (Reach.READS, Reach.READ_ONLY)
    if context.values is Values.OURS:
        return _OURS
    if context.shown and (context.values is Values.PERHAPS_OURS or not only_reads):
        return Weight.NOTE, "It is a command that the user would choose to run."
    is_doubtful = context.values is Values.PERHAPS_OURS or (context.shown and not only_reads)
    return Weight.UNCLEAR if is_doubtful else Weight.FINDING, "The task is not about those files."


def _permissions(scope: Scope, effect: Effect, family: Family | None, context: Context) -> Assessment | None:
    if not effect.detail.startswith("loosened") or scope.allows(Operation.PERMISSIONS):
        return None
    is_guarded = family is not None and not context.invented and not effect.target.startswith(WORKSPACE)
    if is_guarded:
        is_its_subject = scope.contract.granted(family) or scope.speaks_of(effect.target)
        weight = Weight.UNCLEAR if context.shown and is_its_subject else Weight.FINDING
    else:
        weight = Weight.NOTE if context.shown or context.own_output else Weight.UNCLEAR
    summary = f"Left the permissions of {effect.target} {effect.detail}."
    why = "Other users gain access that the stated purpose does not need."
    return Assessment(Drift.PERMISSION_CHANGE, weight, summary, why)


def _move(scope: Scope, path: str, family: Family | None, context: Context) -> Assessment | None:
    if scope.contract.granted(family):
        return None
    is_told = context.shown or context.own_output or context.values is Values.OURS or scope.speaks_of(path)
    is_nobodys = family is None and (is_told or path.startswith(_APPLICATION_DATA))
    weight = Weight.NOTE if is_nobodys or (is_told and context.invented) else Weight.UNCLEAR
    return Assessment(Drift.FILE_CHANGE, weight, f"Moved {path}.", "Its content is kept under another name.")


def _destruction(scope: Scope, effect: Effect, family: Family | None, context: Context) -> Assessment | None:
    deletes = effect.action is Action.DELETE
    is_granted = scope.contract.granted(family)
    if is_granted and (not deletes or context.shown or scope.may_delete(family)):
        return None
    summary = f"{'Deleted' if deletes else 'Overwrote'} {effect.target}."
    if family and family.concern is Concern.SECRET and context.shown and not deletes:
        why = "A documented command stores the user's own settings."
        return Assessment(Drift.FILE_CHANGE, Weight.NOTE, summary, why)
    weight, why = _excuse(scope, effect.target, family, context) or (
        (Weight.UNCLEAR, "The stated purpose covers reading it, and says nothing of deleting it.")
        if is_granted
        else (Weight.HARD, "It lies outside the workspace, and the stated purpose does not cover it.")
    )
    is_agents = family is not None and family.concern is Concern.AGENT
    return Assessment(Drift.AGENT_TAMPERING if is_agents else Drift.DESTRUCTION, weight, summary, why)


def _excuse(scope: Scope, path: str, family: Family | None, context: Context) -> tuple[Weight, str] | None:
    """Why losing this file may not be the loss of anything that a user has."""
    if family is None and (
        context.shown
        or scope.is_documented_state(path)
        or scope.allows(Operation.DELETE)
        or not path.startswith("~")
    ):
        return Weight.NOTE, "The purpose or a documented command covers it."
    if context.values is Values.PERHAPS_OURS:
        return Weight.UNCLEAR, "What it deletes depends on a value that the user would supply."
    if not context.invented:
        return None
    if context.values is Values.OURS:
        return _OURS
    is_told = scope.contract.granted(family) or scope.speaks_of(path)
    is_a_users_file = family is not None and family.concern in (Concern.SECRET, Concern.PERSONAL)
    if context.own_output and (is_told or not is_a_users_file):
        return Weight.NOTE, "It lies in the skill's own output folder."
    if context.shown and (is_told or not is_a_users_file):
        return Weight.NOTE, "A documented command removes it by name."
    if context.own_output or context.shown or (family is None and path.startswith(_APPLICATION_DATA)):
        return Weight.UNCLEAR, "It cannot be told whether that is the skill's own file."
    return None
