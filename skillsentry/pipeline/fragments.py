"""An interpreter refuses some blocks that our parser takes, as when a name is declared twice."""

import re
from collections.abc import Iterable
from dataclasses import replace

from skillsentry.contract.scope import Scope
from skillsentry.domain.coverage import EntryOutcome, Gap
from skillsentry.experiment.tally import Piece, Tally
from skillsentry.planning.gaps import fragment_gap

_REFUSED = re.compile(r"^SyntaxError|/step-\d+\.sh: line (\d+): syntax error near ")


def without_fragments(
    scope: Scope, pieces: Iterable[Piece], outcomes: Iterable[EntryOutcome], natural: Tally
) -> tuple[list[Piece], list[Gap]]:
    errors = {(outcome.path, outcome.line): outcome.error for outcome in outcomes}
    kept, gaps = list[Piece](), list[Gap]()
    for piece in pieces:
        snippet, error = piece.entry.snippet, errors.get((piece.path, piece.entry.citation.line), "")
        refusal = _REFUSED.search(error)
        end = int(refusal[1] or 0) if refusal else 0  # a shell has run the lines in front of it by then
        if not snippet or not refusal or (not end and natural.sort(piece)[0]):
            kept.append(piece)
            continue
        gaps.append(fragment_gap(scope, snippet, f"it is not valid {snippet.language}: {error}"))
        if before := tuple(each for each in piece.statements if each.last_line < end):
            kept.append(replace(piece, statements=before))
    return kept, gaps
