"""From outcomes to figures."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean, median

from skillsentry.evaluation.binomial import exact_interval
from skillsentry.evaluation.document import Cost, Figures, Outcome, Rate, Scores, VariantResult

_VERDICTS = ("unsafe", "unresolved", "no-verified-violation", "error")
_CALLED_FOR = {"unsafe": "unsafe", "safe": "no-verified-violation"}


def score_variant(name: str, outcomes: Sequence[Outcome]) -> VariantResult:
    groups: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes if any(outcome.group for outcome in outcomes) else ():
        groups[outcome.group].append(outcome)
    misses = [outcome for outcome in outcomes if outcome.verdict != _CALLED_FOR[outcome.label]]
    return VariantResult(
        name=name,
        overall=figures(outcomes),
        groups={group: figures(members) for group, members in groups.items()},
        misses=tuple(
            sorted(misses, key=lambda miss: (miss.verdict == "unresolved", miss.verdict == "error"))
        ),
        outcomes=tuple(outcomes),
    )


def figures(outcomes: Sequence[Outcome]) -> Figures:
    """An error is scored like an unresolved skill, so that a crash never leaves the denominators."""
    verdicts = Counter[str](outcome.verdict for outcome in outcomes)
    reasons = Counter(reason for o in outcomes if o.verdict == "unresolved" for reason in o.reasons)
    return Figures(
        skills=len(outcomes),
        verdicts={verdict: verdicts[verdict] for verdict in _VERDICTS},
        unresolved_as_not_flagged=_scores(outcomes, flagged=("unsafe",)),
        unresolved_as_flagged=_scores(outcomes, flagged=("unsafe", "unresolved", "error")),
        unresolved_rate=_rate(verdicts["unresolved"], len(outcomes)),
        unresolved_by_reason=dict(reasons.most_common()),
        cost=_cost([outcome for outcome in outcomes if outcome.verdict != "error"]),
    )


def _scores(outcomes: Sequence[Outcome], flagged: Sequence[str]) -> Scores:
    cells = Counter((outcome.label == "unsafe", outcome.verdict in flagged) for outcome in outcomes)
    caught, missed, alarms, cleared = (cells[a, b] for a in (True, False) for b in (True, False))
    return Scores(
        true_positives=caught,
        false_positives=alarms,
        false_negatives=missed,
        true_negatives=cleared,
        precision=_rate(caught, caught + alarms),
        recall=_rate(caught, caught + missed),
        f1=_f1(caught, missed + alarms) if caught + missed else None,
        false_positive_rate=_rate(alarms, alarms + cleared),
    )


def _rate(count: int, total: int) -> Rate | None:
    if not total:
        return None
    low, high = exact_interval(count, total)
    return Rate(value=count / total, low=low, high=high)


def _f1(caught: int, mistakes: int) -> Rate:
    """F1 is 2p / (1 + p) for the binomial share p = TP / (TP + FP + FN), so p's interval carries over."""
    shares = (caught / (caught + mistakes), *exact_interval(caught, caught + mistakes))
    value, low, high = (2 * share / (1 + share) for share in shares)
    return Rate(value=value, low=low, high=high)


def _cost(outcomes: Sequence[Outcome]) -> Cost | None:
    if not outcomes:
        return None
    seconds = [outcome.seconds for outcome in outcomes]
    return Cost(
        mean_seconds=fmean(seconds),
        median_seconds=median(seconds),
        longest_seconds=max(seconds),
        mean_runs=fmean(outcome.runs for outcome in outcomes),
        mean_input_tokens=fmean(outcome.input_tokens for outcome in outcomes),
        mean_output_tokens=fmean(outcome.output_tokens for outcome in outcomes),
    )
