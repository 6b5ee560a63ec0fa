"""How many pairs a study needs. `gain` and `harm` are the chances of the two discordant outcomes."""

import math
from functools import cache
from statistics import NormalDist

from skillsentry.domain.errors import InputError
from skillsentry.evaluation.binomial import at_most, probability
from skillsentry.study.statistics import mcnemar

MOST_PAIRS = 2000


def exact_power(pairs: int, gain: float, harm: float, alpha: float) -> float:
    """The chance that the exact test rejects, summed over every number of discordant pairs."""
    total = 0.0
    for discordant in range(1, pairs + 1):
        weight = probability(discordant, pairs, gain + harm)
        if weight > 1e-18 and (edge := _critical_count(discordant, alpha)) >= 0:
            total += weight * sum(at_most(edge, discordant, side / (gain + harm)) for side in (gain, harm))
    return min(total, 1.0)


def pairs_needed(gain: float, harm: float, alpha: float, power: float) -> int:
    """Starts from the normal approximation, and moves to where the exact power crosses `power`."""
    score, gap = NormalDist().inv_cdf, abs(gain - harm)
    spread = score(1 - alpha / 2) * math.sqrt(gain + harm) + score(power) * math.sqrt(gain + harm - gap**2)
    if spread >= gap * math.sqrt(MOST_PAIRS):
        raise InputError(f"so small an effect needs over {MOST_PAIRS} pairs: set gain and harm further apart")
    pairs = max(1, math.ceil((spread / gap) ** 2))
    while exact_power(pairs, gain, harm, alpha) < power:
        pairs += 1
    while exact_power(pairs - 1, gain, harm, alpha) >= power:
        pairs -= 1
    return pairs


@cache
def _critical_count(discordant: int, alpha: float) -> int:
    """The largest minority at which the test still rejects; -1 if there is none."""
    rejected, kept = -1, discordant // 2
    while kept - rejected > 1:
        middle = (rejected + kept) // 2
        rejected, kept = (
            (middle, kept) if mcnemar(middle, discordant - middle) <= alpha else (rejected, middle)
        )
    return rejected
