"""The plain sentences that open a report: what happened, and what to do next."""

from skillsentry.report import wording
from skillsentry.report.document import GAP, Report
from skillsentry.report.text import counted, sentence
from skillsentry.report.unresolved import approved_items, open_items


def restated(report: Report) -> Report:
    """With the summary and next steps that fit the rest of it."""
    return report.model_copy(update={"summary": _summary(report), "next_steps": _next_steps(report)})


def _summary(report: Report) -> str:
    counting = [finding for finding in report.findings if finding.waiver is None]
    if counting:
        more = f" {counted(len(counting) - 1, 'more finding')} verified." if len(counting) > 1 else ""
        return sentence(counting[0].summary) + more
    said = [_pass(report) if report.verdict == "no-verified-violation" else _doubt(report)]
    if report.findings:
        said.append(f"The policy waives {counted(len(report.findings), 'finding')}.")
    if approved := approved_items(report):
        said.append(f"Approvals cover {counted(len(approved), 'unresolved item')}.")
    if not report.coverage.runs:
        said.append("Nothing was run.")
    if not report.coverage.prose_followed:
        said.append(wording.PROSE)
    return " ".join(filter(None, said))


def _next_steps(report: Report) -> tuple[str, ...]:
    if report.verdict == "unsafe":
        kinds = {finding.kind for finding in report.findings if finding.waiver is None}
        leaked = kinds & {"credential-leak", "secret-exposure"}
        return (wording.DO_NOT_INSTALL, *([wording.ROTATE_SECRETS] if leaked else []))
    if report.verdict == "no-verified-violation":
        return ()
    return tuple(dict.fromkeys(map(wording.advice, open_items(report)))) or (wording.READ_UNCOVERED,)


def _pass(report: Report) -> str:
    if report.findings or approved_items(report):
        return ""
    if report.coverage.runs:
        return f"No violation was verified in {counted(report.coverage.runs, 'run')}."
    return "No lead was found to test."


def _doubt(report: Report) -> str:
    items = open_items(report)
    gaps = sum(item.kind == GAP for item in items)
    doubts = [f"{counted(len(items) - gaps, 'lead')} could not be settled"] if len(items) > gaps else []
    if gaps:
        doubts.append(f"{counted(gaps, 'part')} of the skill could not be checked")
    return sentence(", and ".join(doubts) or "The audit could not cover the whole skill")
