"""Words and figures that the terminal and HTML views share."""

from collections.abc import Iterator

from skillsentry.report.text import counted
from skillsentry.study.report.document import Comparison, Finding, Funnel, Group, Run, StudyReport

FINDINGS: dict[Finding, tuple[str, str]] = {
    "rescue-helped": ("Rescue helped", "green"),
    "rescue-harmed": ("Rescue harmed", "red"),
    "no-difference-shown": ("No difference shown", "yellow"),
    "fit": ("Fit", "green"),
    "not-fit": ("Not fit", "red"),
    "cannot-tell": ("Cannot tell", "yellow"),
    "described": ("Descriptive", "blue"),
    "unfinished": ("Unfinished", "yellow"),
}


def p_value(value: float) -> str:
    return f"{value:.3g}" if value >= 0.001 else f"{value:.2e}".replace("e-0", "e-")


def _points(difference: float) -> str:
    return f"{difference * 100:+.1f}"


def checkpoint(funnel: Funnel, name: str) -> str:
    label = funnel.checkpoints[name]
    return (f"{name} {label}" if name[1:].isdecimal() else label) + " (exposure)" * (name == funnel.exposure)


def outcome_rows(report: StudyReport, groups: tuple[Group, ...]) -> list[tuple[str, list[str]]]:
    """A label, and a cell for each condition."""
    rows = {
        "Scored runs": [f"{group.scored} of {group.planned}" for group in groups],
        "Succeeded": [str(group.successes) for group in groups],
        "95% interval": ["{:.0%} to {:.0%}".format(*group.success_interval) for group in groups],
        "Failed before exposure": [str(group.failed_before_exposure) for group in groups],
        "Failed after exposure": [str(group.failed_after_exposure) for group in groups],
    }
    if any(group.infrastructure_failures for group in groups):
        rows["Infrastructure failures"] = [str(group.infrastructure_failures) for group in groups]
    for stop in sorted({stop for group in groups for stop in group.stops} - {"finished"}):
        rows[f"Ended by {stop.replace('-', ' ')}"] = [str(group.stops.get(stop, 0)) for group in groups]
    if report.intervention:
        rows["Intervention point reached"] = [str(group.point_reached) for group in groups]
        rows["Message delivered"] = [str(group.delivered) for group in groups]
    return list(rows.items())


def comparisons(report: StudyReport) -> Iterator[tuple[str, Comparison]]:
    given = report.intervention
    for rank, found in (("Primary", given.primary), ("Secondary", given.secondary)) if given else ():
        if found:
            name = f"{found.checkpoint} " * found.checkpoint[1:].isdecimal()
            yield f"{rank} outcome: {name}{found.label}", found


def figures(found: Comparison) -> list[tuple[str, str]]:
    rows = [("Pairs", f"{found.pairs} of {found.planned_pairs} count")]
    if found.difference is not None:
        rows.append(("Difference", f"{_points(found.difference)} points, rescue minus placebo"))
        rows.append(("p-value", f"{p_value(found.p_value)}, exact two-sided McNemar"))
    if found.share is not None:
        discordant = counted(found.rescue_only + found.placebo_only, "discordant pair")
        interval = "{:.3f} to {:.3f}".format(*found.share_interval)
        rows.append(
            ("Share", f"{found.share:.3f} of {discordant} favour the rescue; 95% interval {interval}")
        )
    worst, best = (f"{_points(c.difference)} (p = {p_value(c.p_value)})" for c in (found.worst, found.best))
    missing = f"{worst} to {best}, if every missing run went one way"
    return [*rows, ("Bounds", missing if found.pairs < found.planned_pairs else "no run is missing")]


def design(report: StudyReport) -> list[tuple[str, str]]:
    rows = [("Model", f"{report.model} at {report.base_url}"), ("Phase", report.phase)]
    if given := report.intervention:
        rows += [("Obstacle", given.obstacle), ("Rescue", given.rescue), ("Placebo", given.placebo)]
        rows.append(("Sent", given.trigger))
    if report.power:
        rows.append(("Power", report.power))
    rows.append(("Tokens", f"{sum(run.tokens for run in report.runs):,} in scored runs"))
    return [*rows, ("Frozen", f"{report.approval[:19]}, revision {report.revision}")]


def standing(run: Run) -> str:
    return (
        "infrastructure failure" if run.status == "failed" else (run.outcome or run.status).replace("-", " ")
    )


def run_facts(run: Run) -> list[tuple[str, str]]:
    rows = [("Failed attempt", cause) for cause in run.failures]
    if run.status == "scored":
        effort = f"{counted(run.turns, 'turn')} and {counted(run.commands, 'command')}"
        rows += [
            ("Checkpoints", ", ".join(run.checkpoints) or "none"),
            ("Ending", f"{run.stop}, after {effort}"),
        ]
    last = (
        ("Last command", run.last_command),
        ("Its output", run.last_output),
        ("Last words", run.last_words),
    )
    return [*rows, *((label, text.strip()) for label, text in last if text)]
