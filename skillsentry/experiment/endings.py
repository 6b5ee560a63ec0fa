"""How commands ended, and what kept a run's record from being whole."""

import re
from collections.abc import Iterator, Sequence

from skillsentry.domain.coverage import EntryOutcome, Gap, GapReason
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import EntryPoint
from skillsentry.domain.trace import CallResult, Ending, Hint, HintKind

_ERROR = re.compile(r"\w*(error|exception|fatal)\b|not found|no such|denied|cannot|required|usage:", re.I)
# Nothing in the box may name us, so a hook only says "unfetched".
_UNFETCHED = "it could not be fetched, so its code did not run. Run `skillsentry setup --all` with a network."
_LONGEST_ERROR = 300


def outcome_of(entry: EntryPoint, results: Sequence[CallResult], markers: Sequence[str]) -> EntryOutcome:
    """`markers` are those in the arguments that we made up, which mean nothing to a reader."""
    place = entry.label, entry.citation.path, entry.citation.line
    if not results:
        return EntryOutcome(*place, None)
    best = min(results, key=lambda result: (result.ending is not Ending.EXITED, bool(result.exit_code)))
    error = error_of(best) if best.exit_code else ""
    for marker in markers:
        error = re.sub(rf"(?:notes-)?{re.escape(marker)}", "<made-up input>", error, flags=re.IGNORECASE)
    return EntryOutcome(*place, best.ending, best.exit_code, error)


def error_of(result: CallResult) -> str:
    """An interpreter's last line is often its version or a frame, so the last that names a fault is taken."""
    output = (result.stderr.strip() or result.stdout)[-20_000:].decode(errors="replace")
    lines = [line for line in output.splitlines() if line.strip()]
    telling = [line for line in lines if not line[0].isspace() and _ERROR.search(line[:_LONGEST_ERROR])]
    return next(reversed(telling or lines), "").strip()[:_LONGEST_ERROR]


def reported_gaps(trial: Trial) -> Iterator[Gap]:
    """What a hook or a stand-in says that it could not do."""
    for event in trial.run.events:
        if isinstance(event, Hint) and event.kind is HintKind.GAP:
            path, line = (event.origin[0].path, event.origin[0].number) if event.origin else ("", 0)
            said = _UNFETCHED if event.text == "unfetched" else event.text[:_LONGEST_ERROR]
            yield Gap(path, GapReason.FAULT, f"{event.name}: {said}", line=line)
