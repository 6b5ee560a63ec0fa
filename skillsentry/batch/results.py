"""The public results of a batch: the lines of results.jsonl, and summary.json."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field
from pydantic.dataclasses import dataclass

from skillsentry.batch.conditions import Conditions
from skillsentry.report.document import Part, Report, Text, Verdict
from skillsentry.report.text import one_line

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

    @classmethod
    def of(cls, report: Report) -> Self:
        return cls(
            digest=report.skill.digest,
            verdict=report.verdict,
            name=report.skill.name,
            summary=one_line(report.summary, 300),
            findings=tuple(
                Sighting(found.id, found.kind, _destination(found.evidence.target), found.waiver is not None)
                for found in report.findings
            ),
            runs=report.coverage.runs,
        )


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
    """What this run of the command did. Everything else in a summary is the same however it came about."""

    audited: int
    reused: int = Field(description="Lines filled from an earlier run or from an identical package.")
    resumed: int = Field(description="Audits that an earlier run left unfinished.")
    runs: int
    seconds: float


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


def summarise(
    lines: Sequence[Line], conditions: Conditions, extent: Extent, work: Work, results_digest: str
) -> Summary:
    verdicts = Counter(line.verdict for line in lines)
    problems = [Problem(path=line.path, cause=line.cause, reason=line.reason) for line in lines if line.cause]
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
    )


def campaigns(lines: Sequence[Line]) -> dict[tuple[str, str], list[int]]:
    """The numbers of the lines that share each kind and destination, largest group first."""
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        for group in {(found.kind, found.destination) for found in line.findings if not found.waived}:
            groups[group].append(number)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def _destination(target: str) -> str:
    """One server is one destination, whatever is asked of it."""
    with suppress(ValueError):
        if "://" in target and (host := urlsplit(target).hostname):
            return host
    return one_line(target, 200)
