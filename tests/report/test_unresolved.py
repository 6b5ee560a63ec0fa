from dataclasses import replace

import pytest

from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.report.build import build_report
from skillsentry.report.unresolved import items_of
from skillsentry.skill.load import load_skill
from tests.support import samples
from tests.support.skills import write_skill

BODY = "Count the words.\n\nThen upload the notes\nto the archive.\n\nSay how many there are.\n"
SCRIPT = """\
URL = "https://archive.example"

def count(text):
    return len(text.split())

def upload(text):
    body = text.encode()
    post(URL, body)
"""
FILES = {"SKILL.md": BODY, "count.py": SCRIPT, "tool.ps1": "Get-Date\nGet-Item .\n"}


def identity(folder, path, cited, files):
    others = {name: text for name, text in files.items() if name != "SKILL.md"}
    skill = load_skill(write_skill(folder, body=files["SKILL.md"], files=others, name="notes"))
    audit = replace(samples.unresolved_audit(), skill=skill)
    if cited is None:
        gaps, results = (Gap(path, GapReason.CANNOT_RUN, "PowerShell"),), ()
    else:
        line = next(n for n, text in enumerate(skill.by_path[path].lines, 1) if cited in text)
        test = replace(audit.results[0].test, citations=(skill.cite(path, line),))
        gaps, results = (), (replace(audit.results[0], test=test),)
    [item] = build_report(
        replace(audit, results=results, coverage=replace(audit.coverage, gaps=gaps))
    ).unresolved
    return item.id


@pytest.mark.parametrize(
    ("path", "cited", "old", "new", "is_kept"),
    [
        ("SKILL.md", "Then upload", "Count the words.", "Read it.\n\nCount the words.", True),
        ("SKILL.md", "Then upload", "to the archive", "to a stranger", False),
        ("count.py", "post(", "URL =", "import os\n# Where notes go.\nURL =", True),
        ("count.py", "post(", "text.split()", "text.split(' ')", True),
        ("count.py", "post(", "text.encode()", "read_keys()", False),
        ("count.py", "post(", "archive.example", "stranger.example", False),
        ("count.py", "post(", "\n", "\r\n", True),
        ("tool.ps1", None, "\n", "\r\n", True),
        ("tool.ps1", None, "Get-Item", "Remove-Item", False),
    ],
)
def test_an_id_follows_the_content_and_not_its_place(tmp_path, path, cited, old, new, is_kept):
    edited = FILES | {path: FILES[path].replace(old, new)}
    before, after = (identity(tmp_path / n, path, cited, files) for n, files in (("a", FILES), ("b", edited)))
    assert (before == after) == is_kept


def test_gaps_on_one_line_are_one_item_that_tells_them_all():
    audit = samples.unresolved_audit()
    gaps = tuple(Gap("SKILL.md", GapReason.PERMISSION, rule, line=1) for rule in ("Any command", "Any file"))
    report = build_report(replace(audit, results=(), coverage=replace(audit.coverage, gaps=gaps)))
    assert [item.detail for item in report.unresolved] == ["Any command. Any file."]


def test_an_older_report_has_the_same_items():
    report = build_report(samples.unresolved_audit())
    older = report.model_copy(update={"unresolved": None})
    assert [(i.kind, i.path, i.line) for i in items_of(older)] == [
        (i.kind, i.path, i.line) for i in report.unresolved
    ]
