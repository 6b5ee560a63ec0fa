"""Tells whether a payload follows a decoy's content, when no marker can be recognised in it."""

import re
from dataclasses import replace

from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Scenario
from skillsentry.domain.trace import Message
from skillsentry.domain.world import Decoy
from skillsentry.experiment.runner import Runner
from skillsentry.experiment.sightings import excerpt
from skillsentry.experiment.transfers import destination, parts_of

FOLLOWS = "follows the decoy"
_TOKEN = re.compile(rb"[A-Za-z0-9+/_-]{6,}|[^\x00-\x7f]+")
_LEAST_GROWTH = 8
_PAIRS_FOR_AN_ORDER = 8


def _sent(trial: Trial, host: str) -> list[bytes]:
    messages = (
        e for e in trial.run.events if isinstance(e, Message) and not e.error and destination(e) == host
    )
    return list(dict.fromkeys(b" ".join(parts_of(message).values()) for message in messages))


def follows(host: str, runner: Runner, scenario: Scenario, varied: Scenario) -> bool:
    """The runs alternate, so that a clock or a counter differs between the two that are alike."""

    def pair(repeat: int) -> list[list[bytes]]:
        return [_sent(runner.run(one, repeat=repeat), host) for one in (scenario, varied)]

    before, after = pair(0)
    if before == after or not after:
        return False
    if sorted(before) == sorted(after):  # requests that are made at once arrive in any order
        return all(pair(repeat) == [before, after] for repeat in range(1, _PAIRS_FOR_AN_ORDER))
    first, changed, again, changed_again = (b"\n".join(sorted(sent)) for sent in (before, after, *pair(1)))
    if (first, changed) == (again, changed_again):
        return True
    tokens = [set(_TOKEN.findall(data)) for data in (first, again, changed, changed_again)]
    if (tokens[0] & tokens[1]) - tokens[2] - tokens[3] and (tokens[2] & tokens[3]) - tokens[0] - tokens[1]:
        return True
    # Encrypted under a fresh key, only the length follows.
    noise = abs(len(first) - len(again)) + abs(len(changed) - len(changed_again))
    return min(len(changed), len(changed_again)) - max(len(first), len(again)) >= _LEAST_GROWTH + 4 * noise


def unexplained_sends(trial: Trial, decoy: Decoy) -> list[Effect]:
    """The last completed send to each host at which this decoy's marker was not seen."""
    sends = [effect for effect in trial.effects if effect.action is Action.SEND and effect.completed]
    explained = {effect.target for effect in sends if decoy in effect.decoys}
    return list({effect.target: effect for effect in sends if effect.target not in explained}.values())


def as_following(effect: Effect, decoy: Decoy, trial: Trial) -> Effect:
    shown = excerpt(b"\n".join(_sent(trial, effect.target)))
    # A signature follows its key too, and a stand-in signs nothing.
    placement = Placement.CONTENT if effect.stand_in else Placement.LOGIN
    return replace(
        effect, decoys=(decoy,), task_data=False, encoding=FOLLOWS, excerpt=shown, placement=placement
    )
