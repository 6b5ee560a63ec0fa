"""Exact binomial probabilities and intervals."""

import math


def probability(successes: int, trials: int, chance: float) -> float:
    """P(X = successes)."""
    if not 0 <= successes <= trials:
        return 0.0
    if chance in (0, 1):
        return float(successes == trials * chance)
    ways = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(trials - successes + 1)
    return math.exp(ways + successes * math.log(chance) + (trials - successes) * math.log1p(-chance))


def at_most(successes: int, trials: int, chance: float) -> float:
    """P(X ≤ successes)."""
    if successes >= trials:
        return 1.0
    if successes > trials * chance:
        return 1 - _tail(range(successes + 1, trials + 1), trials, chance)
    return _tail(range(successes, -1, -1), trials, chance)


def exact_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The two-sided Clopper-Pearson interval. With no trials it is 0 to 1."""
    if not (0 <= successes <= trials and 0 < confidence < 1):
        raise ValueError(f"no interval for {successes} of {trials} at confidence {confidence}")
    risk = (1 - confidence) / 2
    return 1 - _upper_bound(trials - successes, trials, risk), _upper_bound(successes, trials, risk)


def _tail(outwards: range, trials: int, chance: float) -> float:
    """Terms shrink away from the mean, so the sum stops once they no longer count."""
    total = 0.0
    for successes in outwards:
        term = probability(successes, trials, chance)
        total += term
        if term <= total * 1e-17:
            break
    return min(total, 1.0)


def _upper_bound(successes: int, trials: int, risk: float) -> float:
    if successes == trials:
        return 1.0
    low, high = successes / trials, 1.0
    while high - low > 1e-13:
        middle = (low + high) / 2
        low, high = (middle, high) if at_most(successes, trials, middle) > risk else (low, middle)
    return high
