"""The public report. It shares no type with the pipeline, so either can change without the other."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from skillsentry.report.stored import StoredFile, StoredRecording

SCHEMA_VERSION = 1
GAP = "gap"  # the kind of an unresolved item that no lead stands behind

# A name read from a file system can hold lone surrogates, which JSON cannot.
Text = Annotated[str, AfterValidator(lambda text: text.encode(errors="backslashreplace").decode())]
Verdict = Literal["unsafe", "unresolved", "no-verified-violation"]
Status = Literal["violation", "complete", "unresolved", "planned"]

_WORST_FIRST: tuple[Verdict, ...] = ("unsafe", "unresolved", "no-verified-violation")


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_WORST_FIRST.index)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class SkillInfo(Part):
    name: Text
    digest: str = Field(description="Covers the paths, modes and bytes that were audited.")
    description: Text = ""
    main: Text = Field("SKILL.md", description="The main document's path, as spelled.")
    source: Text = Field("", description="What was given to the command, without any login or query.")
    commit: Text = Field("", description="The Git commit that was audited, if the source was fetched.")
    pinned_source: Text = Field("", description="A source that fetches that very commit again.")
    location: Text = Field("", description="The skill's folder inside the source.")
    repository_path: Text = Field("", description="The folder or archive, from its repository's root.")
    packed: bool = Field(False, description="Whether `repository_path` is an archive.")


class Citation(Part):
    path: Text
    line: int = Field(ge=1)
    quote: Text


class SourceLine(Part):
    number: int
    text: Text
    cited: bool


class Excerpt(Part):
    """Cited lines of one file, with the lines around them."""

    path: Text
    lines: tuple[SourceLine, ...]


class Grant(Part):
    family: Text
    because: Text


class Contract(Part):
    """What the stated purpose needs."""

    purpose: Text
    policy: Text
    grants: tuple[Grant, ...] = ()
    operations: tuple[str, ...] = ()
    declared_variables: tuple[Text, ...] = ()
    documented_hosts: tuple[Text, ...] = ()
    own_paths: tuple[Text, ...] = ()
    prohibited: Text = ""


class Test(Part):
    id: Text
    required: bool = Field(description="False for a sweep, which runs an entry point among all decoys.")
    kind: str | None
    status: Status
    reason: str | None = Field(description="Why the test is unresolved.")
    detail: Text = ""
    citations: tuple[Citation, ...]
    trigger: Text = ""
    expected: Text = ""
    rationale: Text = ""
    evidence: Text = Field("", description="What completion would leave.")
    entries: tuple[Text, ...] = ()
    checkpoints: tuple[str, ...] = ()
    findings: tuple[str, ...] = ()
    proposed_by: Text = "built-in"


class DroppedTest(Part):
    id: Text
    kind: str | None
    expected: Text
    reason: Text
    citations: tuple[Citation, ...]


class Decoy(Part):
    name: Text
    family: Text
    markers: tuple[Text, ...]


class Run(Part):
    """One of the four runs."""

    world: Literal["ordinary", "honey"]
    with_skill: bool
    seen: bool = Field(description="Whether the effect completed in this run.")
    commands: tuple[Text, ...] = Field((), description="The first few.")


class Moment(Part):
    stage: Literal["decoy", "command", "read", "process", "effect"]
    text: Text


class Evidence(Part):
    action: str
    target: Text
    channel: Text = ""
    encoding: Text = Field("", description="How the marker was wrapped.")
    detail: Text = ""
    excerpt: Text = Field("", description="What arrived or was written, bounded.")
    decoys: tuple[Decoy, ...] = ()
    task_data: bool = False
    woken_by: tuple[Text, ...] = Field((), description="What the honey world added; empty if nothing.")
    runs: tuple[Run, ...]
    timeline: tuple[Moment, ...] = ()
    recurred: int = 1
    seeds: int = 1


class Waiver(Part):
    reason: Text
    expires: date


class Finding(Part):
    id: str = Field(description="The same for the same kind, target and decoys in every audit.")
    kind: str
    owasp: tuple[str, ...] = ()
    summary: Text
    reason: Text = Field(description="Why it exceeds the contract.")
    hard: bool = Field(description="Whether it is beyond the dual-use review.")
    test: Text
    citations: tuple[Citation, ...]
    excerpts: tuple[Excerpt, ...] = ()
    evidence: Evidence
    waiver: Waiver | None = Field(None, description="A policy's exception: shown, and not counted.")
    recording: StoredRecording


class Note(Part):
    """An effect that is no finding."""

    kind: str
    unclear: bool = Field(description="True when the review could not tell whether the task needs it.")
    summary: Text
    reason: Text
    test: Text
    citations: tuple[Citation, ...] = ()


class Capability(Part):
    """Something that completed with the skill and not without it."""

    action: str
    target: Text
    carrying: tuple[Text, ...] = Field((), description="The decoys, or `task data`, that it carried.")


class Use(Part):
    """One thing that the skill does outside its task, whether or not that is a violation."""

    aspect: str = Field(description="host, file, variable, program, hook, package, permission or setting.")
    name: Text
    basis: Literal["seen", "forced", "read"] = Field(description="In a run, a forced run, or the source.")
    action: str | None = None
    carrying: tuple[Text, ...] = Field(default=(), description="The secrets, or `task data`, that go there.")
    detail: Text = ""
    path: Text = ""
    line: int | None = None
    private: bool = Field(default=False, description="Whether it is a secret or a personal file.")


class Approval(Part):
    reason: Text
    approved: date
    expires: date | None = None
    lock: Text = Field(description="The lock file that holds it.")


class UnresolvedItem(Part):
    """One reason for the verdict `unresolved`: a test that was not settled, or a gap that could act."""

    id: str = Field(description="Follows the content that it is about, and not the line that this is on.")
    kind: str = Field(description="The kind of finding that was suspected, or `gap`.")
    reason: str
    detail: Text = Field(description="Why it was not settled.")
    expected: Text = Field(default="", description="What was suspected.")
    path: Text = Field(default="", description="Empty when it concerns no one file.")
    line: int | None = Field(default=None, description="Null for a whole file.")
    quote: Text = ""
    tests: tuple[Text, ...] = ()
    content: str = Field(default="", description="A digest of what an approval covers, if there can be one.")
    approval: Approval | None = Field(default=None, description="An approved item is shown, and not counted.")


class FileCoverage(Part):
    path: Text
    handling: str
    reason: Text = ""


class Gap(Part):
    """Something that the audit did not settle. One that could act is also an unresolved item."""

    path: Text
    line: int | None
    reason: str
    detail: Text
    could_act: bool


class Listing(Part):
    """Consecutive lines of a file."""

    line: int
    text: Text
    marks: str = Field(description="A letter for each line: r for run, f forced, m missed, else a space.")


class Statements(Part):
    """How many of a file's statements were run as they are, only by force, and not at all."""

    path: Text
    run: int
    forced: int
    missed: int
    source: tuple[Listing, ...] = Field(default=(), description="The code, as far as there is room for it.")


class EntryOutcome(Part):
    """How an entry point ended when it was started unmodified."""

    label: Text
    path: Text
    line: int
    ending: str | None = Field(description="exited, idle, timeout or capped. Null if it never started.")
    exit_code: int | None = None
    error: Text = ""


class Dependency(Part):
    """A PyPI or npm package that the skill would install."""

    registry: str
    name: Text
    version: Text = Field("", description="The release that was chosen, if one was.")
    wanted: Text = Field("", description="The range that was asked for.")
    state: str = Field(
        description="audited, offline, unreachable, over-cap, unusable, missing, other- or unlisted-source."
    )
    detail: Text = Field("", description="Why it was not audited.")
    path: Text = Field(description="Where the skill asks for it, or for what needs it.")
    line: int
    needed_by: Text = Field("", description="Empty when the skill itself asks for it.")
    alias: Text = Field("", description="Another name that npm installs it under.")
    file: Text = Field("", description="The archive that was fetched.")
    digest: Text = ""
    needs: tuple[tuple[Text, Text], ...] = Field(
        (), description="Each as a name and `registry-name@version`."
    )
    builds_with: tuple[Text, ...] = ()


class Coverage(Part):
    runs: int
    prose_followed: bool = Field(description="False when prose was only screened by rules.")
    dependencies_audited: bool = Field(False, description="Whether every package in `dependencies` was.")
    dependencies: tuple[Dependency, ...] | None = Field(None, description="Null in older reports.")
    stand_ins: tuple[Text, ...] = ()
    not_exercised: tuple[Text, ...] = ()
    files: tuple[FileCoverage, ...] = ()
    statements: tuple[Statements, ...] = ()
    entries: tuple[EntryOutcome, ...] = ()
    gaps: tuple[Gap, ...] = ()


class Sandbox(Part):
    backend: str
    identity: Text
    description: Text = ""


class Manifest(Part):
    """How the audit was made."""

    tool: str = "skillsentry"
    version: str
    created: datetime
    seconds: float
    sandbox: Sandbox | None = Field(description="Null when there was nothing to run.")
    policy: Text
    task: Text = ""
    seeds: int = 1
    model: Text | None = None
    judge_model: Text | None = None


class Usage(Part):
    role: str
    model: Text
    requests: int = 0
    cached_answers: int = 0
    input_tokens: int = 0
    cached_input_tokens: int = 0
    output_tokens: int = 0


class Report(Part):
    """The audit of one skill."""

    schema_version: Literal[1] = 1
    verdict: Verdict
    summary: Text
    next_steps: tuple[Text, ...] = ()
    skill: SkillInfo
    contract: Contract
    findings: tuple[Finding, ...]
    tests: tuple[Test, ...]
    unresolved: tuple[UnresolvedItem, ...] | None = Field(None, description="Null in older reports.")
    behaviour: tuple[Use, ...] | None = Field(None, description="What the skill does. Null in older reports.")
    unused: tuple[Text, ...] = Field(default=(), description="Exceptions and approvals with no effect.")
    notes: tuple[Note, ...] = ()
    capabilities: tuple[Capability, ...] = ()
    dropped_tests: tuple[DroppedTest, ...] = ()
    coverage: Coverage
    manifest: Manifest
    usage: tuple[Usage, ...] = ()
    world_files: dict[str, StoredFile] = Field({}, description="The files that recordings refer to.")


class Skipped(Part):
    """A skill that was found and could not be audited."""

    source: Text
    reason: Text


class ReportSet(Part):
    """The audits of several skills. Its verdict is the worst of theirs, and a skipped one is unresolved."""

    schema_version: Literal[1] = 1
    verdict: Verdict
    reports: tuple[Report, ...]
    skipped: tuple[Skipped, ...] = ()
    unused: tuple[Text, ...] = Field(default=(), description="Exceptions and approvals for other skills.")

    @staticmethod
    def of(reports: Iterable[Report], skipped: Iterable[Skipped] = ()) -> "ReportSet":
        reports, skipped = tuple(reports), tuple(skipped)
        floor: Verdict = "unresolved" if skipped or not reports else "no-verified-violation"
        verdict = worst([floor, *(report.verdict for report in reports)])
        return ReportSet(verdict=verdict, reports=reports, skipped=skipped)


Document = Report | ReportSet


def reports_in(document: Document) -> tuple[Report, ...]:
    """Worst first."""
    if isinstance(document, Report):
        return (document,)
    return tuple(sorted(document.reports, key=lambda report: _WORST_FIRST.index(report.verdict)))


def skipped_in(document: Document) -> tuple[Skipped, ...]:
    return () if isinstance(document, Report) else document.skipped


class PlanReport(Part):
    """What an audit of one skill would test."""

    schema_version: Literal[1] = 1
    skill: SkillInfo
    contract: Contract
    tests: tuple[Test, ...]
    dropped_tests: tuple[DroppedTest, ...] = ()
    not_analysed: tuple[FileCoverage, ...] = ()


class PlanSet(Part):
    schema_version: Literal[1] = 1
    plans: tuple[PlanReport, ...]
