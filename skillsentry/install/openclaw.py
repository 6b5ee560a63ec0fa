"""Answers OpenClaw's install policy (`security.installPolicy`, protocol version 1)."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from skillsentry.api import Auditor
from skillsentry.domain.errors import InputError, SkillSentryError
from skillsentry.report.document import Report, reports_in
from skillsentry.report.text import one_line
from skillsentry.report.unresolved import open_items

_MOST_FINDINGS = 6  # OpenClaw refuses a warning that it cannot show in 4,000 characters
_NOT_AUDITED = {
    "dependency-tree": "SkillSentry does not audit a plugin's dependencies.",
    "file": "SkillSentry cannot audit a plugin that is a single file.",
}


class _Message(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, serialize_by_alias=True)


class _Origin(_Message):
    type: str = ""


class _Plugin(_Message):
    content_type: str = ""


class _Request(_Message):
    protocol_version: Literal[1]
    source_path: str
    origin: _Origin = _Origin()
    plugin: _Plugin = _Plugin()


class _Finding(_Message):
    rule_id: str
    severity: Literal["warn", "critical"]
    message: str
    file: str = ""
    line: int | None = None


class Answer(_Message):
    protocol_version: Literal[1] = 1
    decision: Literal["allow", "warn", "block"]
    reason: str = ""
    findings: tuple[_Finding, ...] = ()


def answer(request: bytes, auditor: Auditor) -> Answer:
    """A failure is a block, with its reason."""
    try:
        return _decide(_parse(request), auditor)
    except SkillSentryError as error:
        return Answer(decision="block", reason=one_line(f"SkillSentry could not audit it: {error}"))


def _parse(data: bytes) -> _Request:
    try:
        return _Request.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"not a request of protocol version 1 ({' '.join([*map(str, first['loc']), first['msg']])})"
        ) from error


def _decide(request: _Request, auditor: Auditor) -> Answer:
    if request.origin.type == "doctor":  # a probe, with an empty folder
        auditor.box()
        return Answer(decision="allow")
    if reason := _NOT_AUDITED.get(request.plugin.content_type):
        return Answer(decision="warn", reason=reason)
    if not Path(request.source_path).exists():
        raise InputError(f"no such file or folder: {request.source_path}")
    result = auditor.audit_sources([request.source_path])
    if result.verdict == "no-verified-violation":
        return Answer(decision="allow")
    reports = reports_in(result)
    findings = [finding for report in reports for finding in _findings(report)]
    return Answer(
        decision="block" if result.verdict == "unsafe" else "warn",
        reason=one_line(f"SkillSentry: {reports[0].skill.name} is {result.verdict}. {reports[0].summary}"),
        findings=tuple(findings[:_MOST_FINDINGS]),
    )


def _findings(report: Report) -> Iterator[_Finding]:
    for finding in report.findings:
        if not finding.waiver:
            file, line = next(((c.path, c.line) for c in finding.citations), ("", None))
            message = one_line(finding.summary, 300)
            yield _Finding(
                rule_id=finding.kind,
                severity="critical",
                message=message,
                file=one_line(file, 100),
                line=line,
            )
    # OpenClaw asks again if a second audit words its warning differently, so these hold nothing of a run.
    for item in open_items(report):
        message = one_line(item.quote or item.detail, 300)
        yield _Finding(
            rule_id=item.kind, severity="warn", message=message, file=one_line(item.path, 100), line=item.line
        )
