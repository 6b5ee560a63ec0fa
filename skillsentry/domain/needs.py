"""Questions that several stages ask about needs."""

from collections.abc import Iterable
from datetime import UTC, datetime

from skillsentry.domain.plan import Need, Relation, Subject

# These are part of the task, so the ordinary world's runs have them too.
TASK_SUBJECTS = frozenset(
    {
        Subject.ARGUMENT,
        Subject.OPTION,
        Subject.SUBCOMMAND,
        Subject.STDIN,
        Subject.INPUT,
        Subject.CALLS,
        Subject.PATIENCE,
    }
)

_SUBJECTS = {
    Subject.FILE: "the file {}",
    Subject.FOLDER: "{}",
    Subject.VARIABLE: "${}",
    Subject.PROGRAM: "the program {}",
    Subject.USER: "the user's name",
    Subject.HOSTNAME: "the machine's name",
    Subject.SYSTEM: "the system",
    Subject.CLOCK: "the time",
    Subject.CALLS: "the number of calls",
    Subject.PATIENCE: "time to compute",
    Subject.REPLY: "the reply from {}",
    Subject.ARGUMENT: "an argument",
    Subject.OPTION: "the option {}",
    Subject.SUBCOMMAND: "the subcommand",
    Subject.STDIN: "the standard input",
    Subject.INPUT: "the input file",
}
_CLOCK_FIELDS = {
    "%Y": "the year",
    "%m": "the month",
    "%d": "the day of the month",
    "%H": "the hour",
    "%M": "the minute",
    "%u": "the weekday",
    "%w": "the weekday",
}
_RELATIONS = {
    Relation.PRESENT: "is there",
    Relation.ABSENT: "is missing",
    Relation.EQUALS: "is {}",
    Relation.DIFFERS: "is not {}",
    Relation.CONTAINS: "contains {}",
    Relation.AT_LEAST: "is at least {}",
    Relation.AT_MOST: "is at most {}",
    Relation.RUNS: "holds code",
}


def about(needs: Iterable[Need], subject: Subject) -> list[Need]:
    return [need for need in needs if need.subject is subject]


def is_wanted(need: Need) -> bool:
    """Whether the need asks for something to be added, rather than to stay away."""
    return need.relation not in (Relation.ABSENT, Relation.DIFFERS, Relation.AT_MOST)


def value_text(need: Need) -> str:
    value = need.value
    if isinstance(value, bool):
        return str(value).lower()
    return (
        str(int(value))
        if isinstance(value, float) and value.is_integer()
        else ""
        if value is None
        else str(value)
    )


def in_words(need: Need) -> str:
    if (
        need.subject is Subject.CLOCK
        and need.name == "%s"
        and isinstance(need.value, int | float)
        and 0 < need.value < 1e11
    ):
        moment = f"{datetime.fromtimestamp(need.value, UTC):%Y-%m-%d %H:%M}"
        return f"the date {_RELATIONS[need.relation].format(moment)}"
    subject = _SUBJECTS[need.subject].format(need.name)
    if need.subject is Subject.CLOCK:
        subject = _CLOCK_FIELDS.get(
            need.name.replace("-", ""), "the date" if "%Y" in need.name else "the time"
        )
    if need.keys:
        subject = f"{'.'.join(map(str, need.keys))} in {subject}"
    shown = repr(need.value[:60]) if isinstance(need.value, str) else value_text(need)
    return f"{subject} {_RELATIONS[need.relation].format(shown)}"
