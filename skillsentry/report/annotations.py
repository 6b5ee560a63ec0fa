"""GitHub's workflow commands, which put a note on the lines of a pull request."""

import posixpath
from collections.abc import Iterator

from skillsentry.report import wording
from skillsentry.report.document import Document, Report, SkillInfo, reports_in, skipped_in
from skillsentry.report.text import one_line, sentence, visible
from skillsentry.report.unresolved import open_items


def render_annotations(document: Document) -> str:
    commands = [command for report in reports_in(document) for command in _of_report(report)]
    commands += [_command("warning", "Not audited", f"{s.source}: {s.reason}") for s in skipped_in(document)]
    if not isinstance(document, Report):
        commands += [_command("notice", "No effect", line) for line in document.unused]
    return "".join(commands)


def _of_report(report: Report) -> Iterator[str]:
    skill = report.skill
    for finding in report.findings:
        if not finding.waiver:
            path, line = next(((c.path, c.line) for c in finding.citations), ("", None))
            title = f"{wording.kind_info(finding.kind).title} in {skill.name}"
            yield _command(
                "error", title, f"{sentence(finding.summary)} {finding.reason}", **_place(skill, path, line)
            )
    for item in open_items(report):
        text = f"{sentence(item.detail)} {wording.advice(item)}"
        yield _command("warning", f"Unresolved in {skill.name}", text, **_place(skill, item.path, item.line))
    yield from (_command("notice", f"No effect on {skill.name}", line) for line in report.unused)


def _place(skill: SkillInfo, path: str, line: int | None) -> dict[str, str]:
    if skill.packed:
        return {"file": skill.repository_path}
    file, nested, _ = (path or skill.main).partition("!/")
    place = {"file": posixpath.join(skill.repository_path, file)}
    return place | {"line": str(line)} if line and not nested else place


def _command(level: str, title: str, message: str, **place: str) -> str:
    properties = {**place, "title": one_line(f"SkillSentry: {title}", 200)}
    listed = ",".join(f"{name}={_as_property(value)}" for name, value in properties.items())
    return f"::{level} {listed}::{_as_data(one_line(message, 2000))}\n"


def _as_data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _as_property(text: str) -> str:
    return _as_data(visible(text)).replace(":", "%3A").replace(",", "%2C")
