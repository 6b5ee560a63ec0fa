"""An evaluation, for people."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from skillsentry.evaluation.document import Evaluation, Figures, Rate, Scores, VariantResult
from skillsentry.report.text import counted, one_line
from skillsentry.report.widgets import labelled, plain

_RATES = ("Precision", "Recall", "F1", "False positives")


def evaluation_view(evaluation: Evaluation) -> RenderableType:
    first = evaluation.variants[0]
    unsafe = sum(outcome.label == "unsafe" for outcome in first.outcomes)
    setting = (
        f"policy {evaluation.policy}",
        evaluation.model or "built-in roles",
        evaluation.sandbox.backend if evaluation.sandbox else "nothing run",
    )
    parts: list[RenderableType] = [
        plain(
            f"{evaluation.manifest}: {counted(first.overall.skills, 'skill')}, {unsafe} labelled unsafe",
            "bold",
        ),
        plain(", ".join((f"{first.name} pipeline", *setting)), "dim"),
    ]
    for section in (*_sections(first), *_comparison(evaluation.variants)):
        parts += [Text(), section]
    return Group(*parts)


def _sections(result: VariantResult) -> Iterator[RenderableType]:
    both = (result.overall.unresolved_as_not_flagged, result.overall.unresolved_as_flagged)
    rates = zip(_RATES, *(map(_with_interval, _rates(scores)) for scores in both), strict=True)
    cells = (
        f"{s.true_positives} / {s.false_positives} / {s.false_negatives} / {s.true_negatives}" for s in both
    )
    header = ("With 95% intervals", "Unresolved as not flagged", "Unresolved as flagged")
    yield _table(header, [*rates, ("TP / FP / FN / TN", *cells)])
    yield labelled(_facts(result.overall))
    if result.groups:
        yield _table(
            ("Group", "Skills", "Unsafe", "Unresolved", "Passed", "Errors", "Recall", "False positives"),
            (_group_row(name, figures) for name, figures in result.groups.items()),
        )
    yield plain(f"Misses: {len(result.misses)}", "bold")
    for miss in result.misses:
        why = f" ({', '.join(miss.reasons)})" if miss.reasons else ""
        lines = [plain(miss.path, "bold") + "  " + plain(f"labelled {miss.label}, got {miss.verdict}{why}")]
        yield Group(*lines, *([plain(one_line(miss.detail, 200), "dim")] if miss.detail else []))


def _facts(figures: Figures) -> Iterator[tuple[str, RenderableType]]:
    yield "Unresolved", plain(f"{figures.verdicts['unresolved']}: {_with_interval(figures.unresolved_rate)}")
    for reason, count in figures.unresolved_by_reason.items():
        yield "", plain(f"{count} {reason}: {count / figures.skills:.1%}")
    if errors := figures.verdicts["error"]:
        yield "Errors", plain(f"{errors}, scored like unresolved skills", "red")
    if cost := figures.cost:
        times = f"{cost.median_seconds:.2f} s median, {cost.mean_seconds:.2f} s mean"
        yield "Per skill", plain(f"{times}, {cost.longest_seconds:.2f} s at most; {cost.mean_runs:.1f} runs")
        yield "", plain(f"{cost.mean_input_tokens:,.0f} tokens in, {cost.mean_output_tokens:,.0f} out")


def _group_row(name: str, figures: Figures) -> list[str]:
    scores = figures.unresolved_as_not_flagged
    counts = map(str, (figures.skills, *figures.verdicts.values()))
    return [name or "(none)", *counts, _share(scores.recall), _share(scores.false_positive_rate)]


def _comparison(results: Sequence[VariantResult]) -> Iterator[RenderableType]:
    if len(results) < 2:
        return
    yield _table(
        ("Unresolved as not flagged", *_RATES, "Unresolved", "Errors"),
        (
            (
                result.name,
                *map(
                    _share,
                    (*_rates(result.overall.unresolved_as_not_flagged), result.overall.unresolved_rate),
                ),
                str(result.overall.verdicts["error"]),
            )
            for result in results
        ),
    )
    yield _table(
        ("Unresolved as flagged", *_RATES, "Seconds", "Runs"),
        (
            (
                result.name,
                *map(_share, _rates(result.overall.unresolved_as_flagged)),
                *((f"{c.mean_seconds:.2f}", f"{c.mean_runs:.1f}") if (c := result.overall.cost) else ()),
            )
            for result in results
        ),
    )


def _rates(scores: Scores) -> tuple[Rate | None, ...]:
    return scores.precision, scores.recall, scores.f1, scores.false_positive_rate


def _share(rate: Rate | None) -> str:
    return f"{rate.value:.1%}" if rate else "n/a"


def _with_interval(rate: Rate | None) -> str:
    return f"{rate.value:.1%} ({100 * rate.low:.1f} to {100 * rate.high:.1f})" if rate else "n/a"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for number, title in enumerate(header):
        table.add_column(title, justify="right" if number else "left", no_wrap=bool(number))
    for row in rows:
        table.add_row(*map(plain, row))
    return table
