"""Holds the runs against the list of statements."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from skillsentry.analysis.statements.listing import can_be_forced, statements_of
from skillsentry.domain.coverage import FileStatements, Gap, GapReason
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import EntryPoint
from skillsentry.domain.skill import Skill
from skillsentry.domain.statements import ParseError, Statement
from skillsentry.domain.trace import Line


@dataclass(frozen=True, eq=False)
class Piece:
    """A script, or a snippet, with its statements."""

    entry: EntryPoint
    code: str
    statements: tuple[Statement, ...]
    is_ordered: bool

    @property
    def path(self) -> str:
        return self.entry.citation.path

    def line(self, number: int) -> int:
        """In the package's file."""
        snippet = self.entry.snippet
        return snippet.line + (number - 1) * snippet.verbatim if snippet else number


def pieces_of(skill: Skill, entries: Iterable[EntryPoint]) -> Iterator[Piece]:
    """The planner has named the code that does not parse."""
    for entry in entries:
        source = entry.snippet or skill.by_path[entry.script]
        code = entry.snippet.code if entry.snippet else skill.by_path[entry.script].text or ""
        try:
            listed = statements_of(code, entry.language) if can_be_forced(entry.language) else ()
        except ParseError:
            continue
        if listed:
            yield Piece(entry, code, listed, source.standing.is_ordered)


class Tally:
    def __init__(self, skill: Skill, trials: Sequence[Trial]) -> None:
        self._lines = {line for t in trials if not t.scenario.world.forced for line in t.run.lines}
        self._forced: set[tuple[object, int, int]] = set()
        folder = skill.folder + "/"
        for trial in trials:
            steps = {step.path: (step.source, step.line, step.code.strip()) for step in trial.scenario.steps}
            self._forced |= {
                (steps.get(spot.path, spot.path.removeprefix(folder)), spot.line, spot.column)
                for spot in trial.run.statements
            }

    def sort(self, piece: Piece) -> tuple[list[Statement], list[Statement], list[Statement]]:
        """The statements that were run, forced and missed."""
        snippet = piece.entry.snippet
        key = (snippet.path, snippet.line, snippet.code.strip()) if snippet else piece.path
        run, forced, missed = list[Statement](), list[Statement](), list[Statement]()
        earlier = 0
        for statement, following in zip(piece.statements, (*piece.statements[1:], None), strict=True):
            # A natural run reports lines, which say nothing of a line's second statement.
            is_first = statement.line != earlier and not (earlier and snippet and not snippet.verbatim)
            last = min(statement.last_line, following.line - 1 if following else statement.last_line)
            own = range(statement.line, max(statement.line, last) + 1)
            is_forced = (key, statement.line, statement.column) in self._forced
            # A statement that failed showed nothing, and only forced code tells how one ended.
            if piece.entry.language.is_only_run and not is_forced:
                missed.append(statement)
            elif is_first and any(Line(piece.path, piece.line(number)) in self._lines for number in own):
                run.append(statement)
            else:
                (forced if is_forced else missed).append(statement)
            earlier = statement.line
        return run, forced, missed

    def by_file(self, pieces: Iterable[Piece]) -> tuple[FileStatements, ...]:
        files: dict[str, tuple[list[int], ...]] = {}
        for piece in pieces:
            for lines, statements in zip(
                files.setdefault(piece.path, ([], [], [])), self.sort(piece), strict=True
            ):
                lines += (piece.line(statement.line) for statement in statements)
        return tuple(
            FileStatements(path, *(tuple(sorted(n)) for n in lines)) for path, lines in files.items()
        )

    def gaps(self, pieces: Iterable[Piece]) -> Iterator[Gap]:
        for piece in pieces:
            if missed := self.sort(piece)[2]:
                acting = [statement for statement in missed if statement.could_act]
                count = "This statement was" if len(missed) == 1 else f"{len(missed)} statements were"
                line = piece.line((acting or missed)[0].line)
                how = "run to the end" if piece.entry.language.is_only_run else "reached"
                detail = f"{count} not {how}, even by force."
                yield Gap(piece.path, GapReason.NOT_REACHED, detail, piece.is_ordered and bool(acting), line)
