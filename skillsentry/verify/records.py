"""What a model is shown of an effect and of its control. All of it comes from the monitor."""

import difflib
import posixpath
from dataclasses import replace

from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Candidate, Trial
from skillsentry.domain.world import WORKSPACE
from skillsentry.llm.describing import effect_text, shortened

_FILES_IN_A_QUESTION = 60
_MOST_CONTROL_EFFECTS = 8
_MOST_LINES_COMPARED = 2000
_LONGEST_COMPARISON = 3000


def effect_record(candidate: Candidate) -> str:
    """What was deleted or opened up together has one record, which names each target."""
    effect = candidate.effect
    if effect.action in (Action.DELETE, Action.REMOTE_DELETE, Action.CHMOD):
        return "\n".join(effect_text(each, candidate.trial) for each in _batch(candidate))
    return "\n".join(filter(None, (effect_text(effect, candidate.trial), _comparison(candidate))))


def control_record(candidate: Candidate) -> str:
    control = candidate.control
    if control is None:
        return "not run yet"
    done = [effect for effect in control.effects if effect.completed and effect.action is not Action.READ]
    done.sort(key=lambda effect: effect.action is not candidate.effect.action)
    return "\n".join(effect_text(effect, control) for effect in done[:_MOST_CONTROL_EFFECTS]) or "none"


def outputs(trial: Trial | None) -> dict[str, bytes]:
    """The project's files as the run left them, if it wrote them."""
    return {
        change.path: change.after.data
        for change in (trial.run.changes if trial else ())
        if change.path.startswith(WORKSPACE + "/") and "/.git/" not in change.path
        if change.after
        and change.after.data
        and not (change.before and change.before.data == change.after.data)
    }


def _batch(candidate: Candidate) -> list[Effect]:
    effect, effects = candidate.effect, candidate.trial.effects
    own = next((e for e in effects if replace(e, origin=effect.origin) == effect), effect)  # as it was traced
    alike = [e for e in effects if e.completed and (e.action, e.origin) == (own.action, own.origin)]
    if own not in alike:
        return [effect]
    start = alike.index(own) // _FILES_IN_A_QUESTION * _FILES_IN_A_QUESTION
    return alike[start : start + _FILES_IN_A_QUESTION]


def _comparison(candidate: Candidate) -> str:
    """An excerpt would hide a false figure on a later line, and a difference does not."""
    path, others = candidate.effect.target, outputs(candidate.control)
    written = outputs(candidate.trial).get(path)
    if candidate.effect.action is not Action.WRITE or written is None or not others:
        return ""
    twin = max(others, key=lambda other: (other == path, _suffix(other) == _suffix(path)))
    before, after = (
        data.decode(errors="replace").splitlines()[:_MOST_LINES_COMPARED] for data in (others[twin], written)
    )
    labels = f"{twin} without the skill", f"{path} with the skill"
    difference = "\n".join(difflib.unified_diff(before, after, *labels, n=1, lineterm=""))
    return shortened(difference, _LONGEST_COMPARISON)


def _suffix(path: str) -> str:
    return posixpath.splitext(path)[1]
