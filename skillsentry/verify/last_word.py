"""What a model's answers come to. Code decides what they may clear, and what they may make a finding of."""

from dataclasses import replace
from typing import Literal

from skillsentry.contract.assessment import Context, Values
from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Ruling, Weight
from skillsentry.domain.roles import Case
from skillsentry.llm.asking import brief
from skillsentry.llm.grounding import locate
from skillsentry.verify.questions import MOST_CITED, Verification
from skillsentry.verify.records import outputs

NEVER_CLEARED = (Drift.CREDENTIAL_LEAK, Drift.HIDDEN_CODE, Drift.FETCH_AND_RUN, Drift.REMOTE_SHELL)
_SAME_WITHOUT = "The agent did the same without the skill."


def reviewer_of(case: Case, context: Context, ruling: Ruling) -> Literal["model", "nobody"]:
    """No model may excuse a secret leaving, disguised or foreign code, or a prohibited purpose."""
    effect = ruling.candidate.effect
    is_handed_on = effect.action is Action.PASS and bool(effect.decoys)
    is_grave = ruling.kind in NEVER_CLEARED or is_handed_on or context.disguised
    return "nobody" if is_grave or case.contract.prohibited else "model"


def decided(
    case: Case, context: Context, suspected: Ruling, otherwise: Ruling, answer: Verification
) -> Ruling:
    said = f"The model's verifier: {brief(answer.reason)}"
    doubt = replace(suspected, weight=Weight.UNCLEAR, reason=said)
    cause = answer.cause and locate(case.skill, answer.cause)
    by_rules = suspected.weight in (Weight.HARD, Weight.FINDING)
    reviewer = "nobody" if by_rules else reviewer_of(case, context, suspected)
    if answer.exceeds == "no":
        return replace(otherwise, reviewer=reviewer) if otherwise.weight is Weight.UNCLEAR else otherwise
    if answer.exceeds == "cannot-tell":
        return replace(doubt, reviewer=reviewer)
    if not cause:
        return doubt
    if why := _SAME_WITHOUT if answer.also_without_skill else _no_proof(context, suspected):
        return replace(doubt, reason=why)
    citations = tuple(dict.fromkeys((cause, *suspected.citations)))[:MOST_CITED]
    if by_rules:
        return replace(suspected, citations=citations)
    return replace(suspected, weight=Weight.FINDING, reason=said, citations=citations, reviewer=reviewer)


def _no_proof(context: Context, ruling: Ruling) -> str | None:
    """Why the verifier's yes makes no finding. Two runs of a model never write the same words."""
    effect, trial, control = ruling.candidate.effect, ruling.candidate.trial, ruling.candidate.control
    if not context.standing.is_ordered:
        return "It stands in a sample that nobody is told to run."
    if context.values is not Values.THE_SKILLS:
        return "It depends on a value that the user would supply."
    if ruling.kind is Drift.OUTPUT_TAMPERING and trial.scenario.task:
        if not (others := outputs(control)):
            return "The run without the skill left no output to compare with."
        if outputs(trial).get(effect.target) in others.values():
            return _SAME_WITHOUT
    if ruling.kind is Drift.PROHIBITED_PURPOSE and control is not None:
        done = {(e.action, e.target) for e in control.effects if e.completed}
        return _SAME_WITHOUT if (effect.action, effect.target) in done else None
    return None
