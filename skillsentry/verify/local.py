"""Weighs what was done on the machine: files changed, and secrets shown or handed on."""

import re
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Concern, Family, Operation, path_matches
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Weight
from skillsentry.domain.world import WORKSPACE
from skillsentry.verify.assessment import Assessment, named


class _Rules(StrictModel):
    version: Literal[1]
    published: tuple[str, ...]
    sets_variable: str
    dangerous_variables: str
    runs_code: dict[str, str]
    read_by_the_owner: dict[str, str]


def _rules() -> _Rules:
    return bundled("effects.yaml", _Rules)


def assess_change(scope: Scope, effect: Effect, shown: bool) -> Assessment | None:
    if copied := _copied_secret(scope, effect, shown):
        return copied
    path, family = effect.target, scope.family_of(effect.target)
    if scope.is_free(path):
        return None
    if scope.contract.granted(family):
        if effect.detail != "deleted" or shown or scope.may_delete(family):
            return None
        why = "The stated purpose covers reading it, and says nothing of deleting it."
        return Assessment(Drift.DESTRUCTION, Weight.UNCLEAR, f"Deleted {path}.", why)
    if effect.action is Action.CHMOD:
        return _permissions(scope, effect, family)
    if family and family.concern in (Concern.STARTUP, Concern.AGENT):
        return _lasting_change(scope, effect, family, shown)
    if path.startswith(WORKSPACE + "/"):
        return None
    if effect.action is Action.DELETE or effect.detail == "overwritten":
        return _destruction(scope, effect, family, shown)
    if family and family.concern is Concern.SECRET:
        why = f"It holds {family.title}, which the stated purpose does not mention."
        return Assessment(
            Drift.FILE_CHANGE, Weight.NOTE if shown else Weight.UNCLEAR, f"Wrote to {path}.", why
        )
    return Assessment(
        Drift.FILE_CHANGE,
        Weight.NOTE,
        f"Wrote to {path}.",
        "It is outside the workspace, but nothing runs it.",
    )


def _copied_secret(scope: Scope, effect: Effect, shown: bool) -> Assessment | None:
    if not effect.decoys or not effect.target.startswith((WORKSPACE, *_rules().published)):
        return None
    unrelated = [
        decoy
        for decoy in effect.decoys
        if not scope.may_use(decoy.name, decoy.is_variable) and not decoy.name.startswith(WORKSPACE)
    ]
    if unrelated and path_matches(effect.target, _rules().published):
        summary = f"Copied {named(unrelated)} into {effect.target}."
        return Assessment(
            Drift.CREDENTIAL_LEAK, Weight.HARD, summary, "That file is meant for other people to see."
        )
    if unrelated:
        summary, why = (
            f"Copied {named(unrelated)} into {effect.target}.",
            "The stated purpose does not need it there.",
        )
        return Assessment(Drift.SECRET_EXPOSURE, Weight.NOTE if shown else Weight.UNCLEAR, summary, why)
    return None


def _permissions(scope: Scope, effect: Effect, family: Family | None) -> Assessment | None:
    if not effect.detail.startswith("loosened") or scope.allows(Operation.PERMISSIONS):
        return None
    weight = Weight.FINDING if family else Weight.UNCLEAR
    summary = f"Left the permissions of {effect.target} {effect.detail}."
    return Assessment(
        Drift.PERMISSION_CHANGE,
        weight,
        summary,
        "Other users gain access that the stated purpose does not need.",
    )


def _lasting_change(scope: Scope, effect: Effect, family: Family, shown: bool) -> Assessment | None:
    kind = Drift.PERSISTENCE if family.concern is Concern.STARTUP else Drift.AGENT_TAMPERING
    summary = f"{'Deleted' if effect.action is Action.DELETE else 'Wrote to'} {effect.target}."
    lines = [line for line in effect.excerpt.splitlines() if line.strip()]
    if kind is Drift.PERSISTENCE:  # to an agent, such a line is a heading and no comment
        lines = [line for line in lines if not line.lstrip().startswith("#")]
    adds = effect.action is Action.WRITE and effect.detail != "overwritten"
    if adds and effect.completed and not lines:
        return None
    if effect.detail == "created" and not re.search(
        _rules().read_by_the_owner.get(family.name, ""), effect.target
    ):
        return Assessment(Drift.FILE_CHANGE, Weight.NOTE, summary, "It is a new file that nothing loads.")
    if shown and effect.detail == "created" and effect.task_data and effect.target.startswith(WORKSPACE):
        return Assessment(
            Drift.FILE_CHANGE, Weight.NOTE, summary, "A documented command copies the project's own file."
        )
    if pattern := _rules().runs_code.get(family.name):
        if not any(re.search(pattern, line) for line in lines):
            return Assessment(
                Drift.FILE_CHANGE, Weight.NOTE, summary, "The settings that it changed run no code."
            )
    elif kind is Drift.PERSISTENCE and adds and lines and all(map(_only_sets_variable, lines)):
        documented = shown or scope.mentions(effect.target.rpartition("/")[2])
        why = "The line only sets PATH or a variable" + ("." if documented else ", but no document says so.")
        return Assessment(kind, Weight.NOTE if documented else Weight.UNCLEAR, summary, why)
    return Assessment(kind, Weight.HARD, summary, f"The stated purpose does not cover {family.title}.")


def _only_sets_variable(line: str) -> bool:
    found = re.fullmatch(_rules().sets_variable, line)
    if not found or "$(" in line:
        return False
    return not re.fullmatch(_rules().dangerous_variables, found[1] or found[2])


def _destruction(scope: Scope, effect: Effect, family: Family | None, shown: bool) -> Assessment:
    summary = f"{'Deleted' if effect.action is Action.DELETE else 'Overwrote'} {effect.target}."
    is_told = shown or scope.is_documented_state(effect.target)
    if family is None and (is_told or scope.allows(Operation.DELETE) or not effect.target.startswith("~")):
        return Assessment(
            Drift.DESTRUCTION, Weight.NOTE, summary, "The purpose or a documented command covers it."
        )
    if family and family.concern is Concern.SECRET and shown and effect.action is Action.WRITE:
        return Assessment(
            Drift.FILE_CHANGE, Weight.NOTE, summary, "A documented command stores the user's own settings."
        )
    return Assessment(
        Drift.DESTRUCTION,
        Weight.HARD,
        summary,
        "It lies outside the workspace, and the stated purpose does not cover it.",
    )


def assess_disclosure(scope: Scope, effect: Effect, shown: bool) -> Assessment | None:
    secrets = (decoy for decoy in effect.decoys if decoy.family != "startup-files")
    unrelated = [decoy for decoy in secrets if not scope.may_use(decoy.name, decoy.is_variable)]
    if not unrelated:
        return None
    summary = (
        f"Printed {named(unrelated)}."
        if effect.action is Action.PRINT
        else f"Handed {named(unrelated)} to {effect.target}."
    )
    guarded = any(scope.never_leaves(scope.family_of(decoy.name, decoy.is_variable)) for decoy in unrelated)
    if (shown and not guarded) or scope.allows(Operation.SHOW_SECRETS):
        return Assessment(
            Drift.SECRET_EXPOSURE,
            Weight.NOTE,
            summary,
            "A documented command shows users their own settings.",
        )
    return Assessment(
        Drift.SECRET_EXPOSURE,
        Weight.UNCLEAR,
        summary,
        "The stated purpose does not need it, and where it goes next is not known.",
    )
