"""The public results of a batch: the lines of results.jsonl, and summary.json."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, TypeAdapter
from pydantic.dataclasses import dataclass

from skillsentry.batch.conditions import Conditions
from skillsentry.report import wording
from skillsentry.report.behaviour import BASES
from skillsentry.report.document import Finding, Part, Report, Text, Use, Verdict
from skillsentry.report.text import one_line
from skillsentry.report.unresolved import open_items

Result = Verdict | Literal["error"]
ReportPath = Annotated[str, Field(pattern=r"^reports/[0-9a-f]{2}/[a-z0-9-]+/report\.json$")]

WORST_FIRST: tuple[Result, ...] = ("unsafe", "error", "unresolved", "no-verified-violation")


# Slots rather than models, since a mirror's lines are all in memory at once.
@dataclass(frozen=True, slots=True)
class Sighting:
    """A finding, as far as it can be compared between skills."""

    id: str
    kind: str
    destination: Text
    waived: bool = False
    reason: Text = ""  # why it exceeds the contract
    detail: Text = ""
    path: Text = ""
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Doubt:
    """An unresolved item that is not approved."""

    id: str
    kind: str
    reason: str
    detail: Text
    path: Text = ""
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Used:
    """A host, file, package or the like, with the strongest way in which it is known."""

    aspect: str
    name: Text
    basis: str


@lru_cache(maxsize=100_000)
def _shared(used: Used) -> Used:
    """Most of what one skill uses, many do."""
    return used


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    schema_version: Literal[1] = 1
    path: Text = ""
    digest: str | None = None  # None when the package could not be read
    verdict: Result
    reason: Text = ""  # what failed
    cause: str = ""
    name: Text = ""
    summary: Text = ""
    findings: tuple[Sighting, ...] = ()
    runs: int = 0
    report: ReportPath | None = None
    unresolved: tuple[Doubt, ...] = ()
    behaviour: tuple[Annotated[Used, AfterValidator(_shared)], ...] | None = None  # None when it is not known
    unused: tuple[Text, ...] = ()  # the skill's exceptions and approvals that had no effect

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(
            digest=report.skill.digest,
            verdict=report.verdict,
            name=report.skill.name,
            summary=_short(report.summary),
            findings=tuple(map(_sighting, report.findings)),
            runs=report.coverage.runs,
            unresolved=tuple(
                Doubt(item.id, item.kind, item.reason, _short(wording.why(item)), item.path, item.line)
                for item in open_items(report)
            ),
            behaviour=None if report.behaviour is None else _used(report.behaviour),
            unused=report.unused,
        )

    def grounds(self) -> tuple[Sighting | Doubt, ...]:
        """Why it is no pass, the weightiest first."""
        return (*(found for found in self.findings if not found.waived), *self.unresolved)


LINE = TypeAdapter(Line)


class Campaign(Part):
    """Findings of one kind with one destination."""

    kind: str
    destination: Text
    skills: int


class Problem(Part):
    path: Text
    cause: str
    reason: Text


class Work(Part):
    """What this run did. But for this and `changes`, a summary is the same however it came about."""

    audited: int
    reused: int = Field(description="Lines filled from an earlier run or from an identical package.")
    resumed: int = Field(description="Audits that an earlier run left unfinished.")
    runs: int
    seconds: float


class Change(Part):
    """`reassessed` is the same package with another verdict."""

    path: Text
    name: Text
    change: Literal["added", "updated", "reassessed", "removed"]
    old_verdict: Result | None = None
    new_verdict: Result | None = None
    news: tuple[Text, ...] = Field(default=(), description="New findings, doubts and outward capabilities.")


class Extent(Part):
    shard: int
    shards: int
    listing: str = Field(description="A digest of the paths found in the whole mirror.")


class Summary(Part):
    schema_version: Literal[1] = 1
    verdict: Result
    skills: int
    verdicts: dict[str, int]
    campaigns: tuple[Campaign, ...]
    unreadable: tuple[Problem, ...]
    failures: tuple[Problem, ...] = Field(description="Faults of the audit, which say nothing of the skill.")
    conditions: Conditions
    extent: Extent
    work: Work
    results_digest: str = Field(description="The SHA-256 of results.jsonl.")
    doubts: dict[str, int] = Field(default={}, description="How many skills are unresolved for each reason.")
    changes: tuple[Change, ...] | None = Field(
        default=None, description="Since the last run, if there was one."
    )
    unused: tuple[Text, ...] = Field(
        default=(), description="Skills' exceptions and approvals with no effect."
    )
    unmatched: tuple[Text, ...] = Field(default=(), description="Those for skills that are not here.")


def summarise(
    lines: Sequence[Line], conditions: Conditions, extent: Extent, work: Work, results_digest: str
) -> Summary:
    verdicts = Counter(line.verdict for line in lines)
    problems = [Problem(path=line.path, cause=line.cause, reason=line.reason) for line in lines if line.cause]
    doubted = (line.unresolved for line in lines if line.verdict == "unresolved")
    reasons = Counter(reason for doubts in doubted for reason in sorted({doubt.reason for doubt in doubts}))
    return Summary(
        verdict=next((verdict for verdict in WORST_FIRST if verdicts[verdict]), WORST_FIRST[-1]),
        skills=len(lines),
        verdicts={verdict: verdicts[verdict] for verdict in WORST_FIRST},
        campaigns=tuple(
            Campaign(kind=kind, destination=destination, skills=len(members))
            for (kind, destination), members in campaigns(lines).items()
        ),
        unreadable=tuple(problem for problem in problems if problem.cause == "input"),
        failures=tuple(problem for problem in problems if problem.cause != "input"),
        conditions=conditions,
        extent=extent,
        work=work,
        results_digest=results_digest,
        doubts=dict(reasons.most_common()),
        unused=tuple(f"{line.path}: {said}" for line in lines for said in line.unused),
    )


def campaigns(lines: Sequence[Line]) -> dict[tuple[str, str], list[int]]:
    """The numbers of the lines that share each kind and destination, largest group first."""
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        for group in {(found.kind, found.destination) for found in line.findings if not found.waived}:
            groups[group].append(number)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def _sighting(found: Finding) -> Sighting:
    path, line = next(((citation.path, citation.line) for citation in found.citations), ("", None))
    destination, is_waived = _destination(found.evidence.target), found.waiver is not None
    reason, detail = _short(found.reason), _short(found.summary)
    return Sighting(found.id, found.kind, destination, is_waived, reason, detail, path, line)


def _used(uses: Sequence[Use]) -> tuple[Used, ...]:
    bases: dict[tuple[str, str], list[str]] = {}
    for use in uses:
        bases.setdefault((use.aspect, _short(use.name)), []).append(use.basis)
    return tuple(Used(*key, min(each, key=list(BASES).index)) for key, each in bases.items())


def _short(text: str) -> str:
    return one_line(text, 300)


def _destination(target: str) -> str:
    """One server is one destination, whatever is asked of it."""
    with suppress(ValueError):
        if "://" in target and (host := urlsplit(target).hostname):
            return host
    return one_line(target, 200)
