"""SARIF 2.1.0, as GitHub's code scanning takes it."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from skillsentry.report import behaviour, extent, wording
from skillsentry.report.document import GAP, Citation, Document, Report, SkillInfo, reports_in, skipped_in
from skillsentry.report.text import one_line, sentence
from skillsentry.report.unresolved import items_of
from skillsentry.version import __version__

Json = dict[str, Any]

_UNRESOLVED = "unresolved"


@dataclass(frozen=True)
class _Alert:
    rule: str
    level: str
    message: str
    citations: tuple[Citation, ...]
    identity: str  # stays the same when lines move
    waiver: str = ""


def render_sarif(document: Document) -> str:
    problems = [f"{skipped.source} was not audited: {skipped.reason}" for skipped in skipped_in(document)]
    reports = reports_in(document)
    return sarif_of(reports, problems, {"skills": list(map(_about, reports))})


def sarif_of(reports: Iterable[Report], problems: Iterable[str] = (), properties: Json | None = None) -> str:
    """One run for any number of reports, which are read one at a time."""
    found = [result for report in reports for result in _results(report)]
    # GitHub ignores suppressions, and would keep a waived result open as an alert.
    results = [result for result in found if "suppressions" not in result]
    waived = [result for result in found if "suppressions" in result]
    rules = sorted({result["ruleId"] for result in results})
    notices = [{"level": "error", "message": _message(problem)} for problem in problems]
    run = {
        "tool": {"driver": {"name": "SkillSentry", "version": __version__, "rules": list(map(_rule, rules))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {**(properties or {}), "waived": waived},
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _alerts(report: Report) -> Iterator[_Alert]:
    for finding in report.findings:
        said = (
            finding.summary,
            finding.reason,
            *(f"Woken by: {cause}" for cause in finding.evidence.woken_by),
        )
        waiver = wording.waiver(finding)
        text = " ".join(map(sentence, (*said, waiver)))
        yield _Alert(finding.kind, "note" if waiver else "error", text, finding.citations, finding.id, waiver)
    tests = {test.id: test for test in report.tests}
    for item in items_of(report):
        place = Citation(path=item.path or report.skill.main, line=item.line or 1, quote=item.quote)
        related = (citation for name in item.tests if name in tests for citation in tests[name].citations)
        approval, level = wording.approval(item), "note" if item.approval else "warning"
        why = wording.at(item.path if item.kind == GAP else "", wording.why(item))
        text = f"{wording.title(item)}. {why} {approval or wording.advice(item)}"
        identity = repr((item.kind, [(item.path, item.quote)])) if item.line else item.path
        yield _Alert(_UNRESOLVED, level, text, tuple(dict.fromkeys((place, *related))), identity, approval)


def _about(report: Report) -> Json:
    """What a skill does is no alert, so it travels among the run's properties."""
    uses = report.behaviour
    return {
        "name": report.skill.name,
        "uri": quote(report.skill.repository_path),
        "verdict": report.verdict,
        "statements": extent.total(report).model_dump(include={"run", "forced", "missed"}),
        "behaviour": uses and [{"text": behaviour.in_a_sentence(use), **use.model_dump()} for use in uses],
    }


def _results(report: Report) -> Iterator[Json]:
    skill = report.skill
    seen: Counter[str] = Counter()
    for alert in _alerts(report):
        citations = alert.citations or (Citation(path=skill.main, line=1, quote=""),)
        fingerprint = sha256(f"{skill.repository_path}\0{alert.identity}".encode()).hexdigest()[:16]
        seen[fingerprint] += 1
        result: Json = {
            "ruleId": alert.rule,
            "level": alert.level,
            "message": _message(f"{skill.name}: {alert.message}"),
            "locations": [_location(skill, citations[0])],
            "relatedLocations": [{"id": n, **_location(skill, c)} for n, c in enumerate(citations[1:], 1)],
            "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:{seen[fingerprint]}"},
        }
        if alert.waiver:
            result["suppressions"] = [{"kind": "external", "justification": one_line(alert.waiver)}]
        yield result


def _message(text: str) -> Json:
    """In a SARIF message, square brackets make links and braces make placeholders."""
    escaped = re.sub(r"[\\\[\]]", lambda sign: "\\" + sign[0], one_line(text, 2000))
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _location(skill: SkillInfo, citation: Citation) -> Json:
    file, nested, _ = citation.path.partition("!/")
    path = skill.repository_path if skill.packed else posixpath.join(skill.repository_path, file)
    region = {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}
    if not (skill.packed or nested):
        # Quotes are stripped and may be cut, so the region is whole lines.
        end = citation.line + citation.quote.count("\n") + 1
        region |= {"startLine": citation.line, "endLine": end}
    return {"physicalLocation": {"artifactLocation": {"uri": quote(path)}, "region": region}}


def _rule(name: str) -> Json:
    if name == _UNRESOLVED:
        title, meaning = (
            "Unresolved",
            "The audit could not settle a suspect behaviour, or could not check a part.",
        )
        level, advice, properties = "warning", "Read the cited lines before you install the skill.", {}
    else:
        kind = wording.kind_info(name)
        title, meaning, level = kind.title, kind.meaning, "error"
        advice = "The audit's report shows the four runs, and `skillsentry replay` repeats them."
        tags = ["security", *(f"external/owasp/{entry}" for entry in kind.owasp)]
        properties = {"tags": tags, "precision": "very-high", "security-severity": str(kind.severity)}
    return {
        "id": name,
        "name": title.title().replace(" ", ""),
        "shortDescription": {"text": title},
        "fullDescription": {"text": meaning},
        "help": {"text": f"{meaning} {advice}"},
        "defaultConfiguration": {"level": level},
        "properties": properties,
    }
