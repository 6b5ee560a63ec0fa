"""The plain sentences that open a report: what happened, and what to do next."""

from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Audit, Handling, Status, Verdict
from skillsentry.report import wording
from skillsentry.report.text import counted, sentence


def summarise(audit: Audit) -> str:
    counting = [finding for finding in audit.findings if finding.waiver is None]
    if counting:
        more = f" {counted(len(counting) - 1, 'more finding')} verified." if len(counting) > 1 else ""
        return sentence(counting[0].ruling.summary) + more
    said = [_doubt(audit) if audit.verdict is not Verdict.NO_VERIFIED_VIOLATION else _pass(audit)]
    if audit.findings:
        said.append(f"The policy waives {counted(len(audit.findings), 'finding')}.")
    if not audit.coverage.runs:
        said.append("Nothing was run.")
    if not audit.coverage.prose_followed:
        said.append(wording.PROSE)
    return " ".join(filter(None, said))


def next_steps(audit: Audit) -> tuple[str, ...]:
    if audit.verdict is Verdict.UNSAFE:
        kinds = {finding.ruling.kind for finding in audit.findings if finding.waiver is None}
        leaked = kinds & {Drift.CREDENTIAL_LEAK, Drift.SECRET_EXPOSURE}
        return (wording.DO_NOT_INSTALL, *([wording.ROTATE_SECRETS] if leaked else []))
    if audit.verdict is Verdict.NO_VERIFIED_VIOLATION:
        return ()
    open_results = [result for result in audit.results if result.status is Status.UNRESOLVED]
    deciding = [result for result in open_results if result.test.required] or open_results
    steps = [wording.ADVICE[result.reason] for result in deciding if result.reason in wording.ADVICE]
    if _unanalysed(audit):
        steps.append(wording.READ_UNANALYSED)
    return tuple(dict.fromkeys(steps)) or (wording.READ_UNCOVERED,)


def _pass(audit: Audit) -> str:
    if audit.findings:
        return ""
    if audit.coverage.runs:
        return f"No violation was verified in {counted(audit.coverage.runs, 'run')}."
    return "No lead was found to test."


def _doubt(audit: Audit) -> str:
    unsettled = sum(result.status is Status.UNRESOLVED for result in audit.results)
    doubts = [f"{counted(unsettled, 'test')} could not be settled"] if unsettled else []
    if unanalysed := _unanalysed(audit):
        doubts.append(f"{counted(unanalysed, 'file')} could not be analysed")
    return sentence(" and ".join(doubts) or "The audit could not cover the whole skill")


def _unanalysed(audit: Audit) -> int:
    return sum(file.handling is Handling.NOT_ANALYSED for file in audit.coverage.files)
