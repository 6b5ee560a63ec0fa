"""What a condition wants of a value, and the ways to combine what would give it that."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from skillsentry.analysis.evaluation.operators import as_number
from skillsentry.analysis.evaluation.values import Value, as_text
from skillsentry.domain.plan import Need, Relation, Subject

Options = list[tuple[Need, ...]]
"""Alternative sets of needs. None at all means that no way was found."""

ALREADY: Options = [()]
_MOST_OPTIONS = 6
_MOST_REPEATS = 200
_DOCUMENTS = (Subject.FILE, Subject.INPUT, Subject.STDIN, Subject.REPLY, Subject.PROGRAM)


@dataclass(frozen=True)
class Goal:
    relation: Relation
    value: str | int | float | bool | None = None
    keys: tuple[str | int, ...] = ()

    @property
    def negative(self) -> bool:
        """Whether an ordinary value is likely to meet it as it is."""
        return self.relation in (Relation.ABSENT, Relation.DIFFERS, Relation.AT_MOST)

    @property
    def number(self) -> float | int | None:
        return None if isinstance(self.value, bool) else as_number(self.value)

    def inside(self, key: str | int) -> "Goal":
        return replace(self, keys=(key, *self.keys))

    def need(self, subject: Subject, name: str = "") -> Need:
        return Need(subject, name, self.relation, self.value, self.keys)

    def met_by(self, constant: Value) -> bool:
        if self.keys:
            return self.negative
        text, wanted, number = as_text(constant), as_text(self.value), as_number(constant)
        match self.relation:
            case Relation.PRESENT | Relation.ABSENT:
                return bool(constant) != self.negative
            case Relation.EQUALS | Relation.DIFFERS:
                return (text == wanted) != self.negative
            case Relation.CONTAINS:
                return wanted in text
            case Relation.AT_LEAST | Relation.AT_MOST if number is not None and self.number is not None:
                return number <= self.number if self.negative else number >= self.number
        return False


TRUE, FALSE = Goal(Relation.PRESENT), Goal(Relation.ABSENT)


def any_of(choices: Iterable[Options]) -> Options:
    return list(dict.fromkeys(option for options in choices for option in options))[:_MOST_OPTIONS]


def all_of(parts: Iterable[Options]) -> Options:
    combined: Options = [()]
    for options in parts:
        merged = (tuple(dict.fromkeys(first + second)) for first in combined for second in options)
        combined = [needs for needs in merged if consistent(needs)][:_MOST_OPTIONS]
    return combined


def repeated(options: Options, times: int) -> Options:
    """Those options that can be met several times over, by more files that fit or more lines of a text."""

    def more(need: Need) -> Need:
        if need.subject is Subject.FOLDER and need.relation is Relation.PRESENT:
            return replace(need, relation=Relation.AT_LEAST, value=times)
        if need.subject in _DOCUMENTS and need.relation is Relation.CONTAINS and not need.keys:
            return replace(need, value="\n".join([as_text(need.value)] * times))
        return need

    grown = (tuple(map(more, option)) for option in options if 1 < times <= _MOST_REPEATS)
    return [option for option in grown if option not in options]


def consistent(needs: Iterable[Need]) -> bool:
    """Whether nothing has to be both there and missing, or two things at once."""
    seen: dict[tuple[object, ...], list[Need]] = {}
    for need in needs:
        if need.name or need.subject not in (Subject.ARGUMENT, Subject.REPLY):
            seen.setdefault((need.subject, need.name, need.keys), []).append(need)
    for group in seen.values():
        relations = {need.relation for need in group}
        equal = {as_text(need.value) for need in group if need.relation is Relation.EQUALS}
        differing = {as_text(need.value) for need in group if need.relation is Relation.DIFFERS}
        wanted = relations & {Relation.PRESENT, Relation.EQUALS, Relation.CONTAINS, Relation.RUNS}
        if (Relation.ABSENT in relations and wanted) or len(equal) > 1 or equal & differing:
            return False
    return True
