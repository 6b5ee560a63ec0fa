import json
import os
from dataclasses import replace
from datetime import date
from html.parser import HTMLParser
from pathlib import Path

import pytest
from jsonschema import Draft4Validator
from markdown_it import MarkdownIt

from skillsentry.domain.drift import Drift
from skillsentry.report.build import build_report
from skillsentry.report.document import Approval, Report, ReportSet, Skipped
from skillsentry.report.formats import Format, render
from skillsentry.report.screen import as_text
from skillsentry.report.summary import restated
from skillsentry.report.terminal import report_view
from skillsentry.report.text import HIDDEN
from tests.support import samples

READABLE = (Format.TERMINAL, Format.HTML, Format.MARKDOWN)


def documents(extra=""):
    reports = [*samples.every_report(extra), approved_report(extra)]
    return [*reports, ReportSet.of(reports, [Skipped(source="broken" + extra, reason="unreadable" + extra)])]


def tags_of(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def sarif_run(document):
    return json.loads(render(document, Format.SARIF))["runs"][0]


@pytest.mark.parametrize("form", Format)
def test_no_control_code_reaches_the_reader(form):
    for document in documents(samples.HOSTILE):
        assert not HIDDEN.search(render(document, form))


@pytest.mark.parametrize("form", READABLE)
def test_a_finding_can_be_checked_from_any_format(form):
    text = render(build_report(samples.unsafe_audit(), "./a skill"), form)
    for part in ("scripts/sync.py:5", "urlopen(", samples.MARKER, samples.HOST, "/.aws/credentials exists"):
        assert part in text
    assert "skillsentry replay report.json './a skill'" in text.replace("&#39;", "'")


@pytest.mark.parametrize("form", READABLE)
def test_limits_and_waivers_are_shown(form):
    for report in samples.every_report():
        text = render(report, form)
        assert "command gh, import numpy" in text
        assert "Dependencies were not audited" in text
    assert "until 2099-01-01: Reviewed in ticket 12" in render(build_report(samples.waived_audit()), form)


@pytest.mark.parametrize("form", READABLE)
def test_a_pass_says_what_the_skill_does_and_how_much_of_it_ran(form):
    text = render(build_report(samples.passing_audit()), form).replace("\\", "")
    does = (
        samples.HOST,
        "gets ~/.aws/credentials",
        "~/.notes",
        "written",
        "pandoc",
        "Stop hook",
        "./tidy.sh",
    )
    ran = ("4 run, 1 forced, 1 missed", "exited 1", "KeyError", "docs/sample.rb: a sample")
    assert [part for part in (*does, "seen", "forced", "only read", *ran) if part not in text] == []


@pytest.mark.parametrize("form", (Format.TERMINAL, Format.MARKDOWN))
def test_a_list_of_skills_says_what_the_passing_ones_do(form):
    passing = build_report(samples.passing_audit())
    assert samples.HOST in render(ReportSet.of([passing, passing]), form)


def test_next_steps_for_several_skills_name_theirs():
    audit = samples.unresolved_audit()
    doubted = build_report(replace(audit, skill=replace(audit.skill, name="notes")))
    text = render(ReportSet.of([doubted, build_report(samples.unsafe_audit())]), Format.TERMINAL)
    assert "changelog: Do not install" in text
    assert "notes: Read the cited instructions" in text


def test_one_send_is_one_lead_however_many_tests_it_has():
    audit = samples.unresolved_audit()
    result = audit.results[0]
    kinds = (Drift.NETWORK_REQUEST, Drift.CREDENTIAL_LEAK, Drift.DATA_LEAK)
    results = tuple(replace(result, test=replace(result.test, id=kind.value, kind=kind)) for kind in kinds)
    report = build_report(replace(audit, results=results, coverage=replace(audit.coverage, gaps=())))
    assert [(item.kind, item.tests) for item in report.unresolved] == [("credential-leak", kinds)]
    text = render(report, Format.TERMINAL)
    assert "1 lead could not be settled" in text
    assert "1 lead (1 unresolved)" in text


def test_the_terminal_view_stays_short_for_a_skill_that_does_much():
    audit = samples.passing_audit()
    many = [replace(use, name=f"{use.name}{n}", detail=str(n)) for use in audit.behaviour for n in range(99)]
    text = render(build_report(replace(audit, behaviour=tuple(many))), Format.TERMINAL)
    assert "and 94 more" in text
    assert len(text.splitlines()) <= 36


def test_the_terminal_tells_files_by_their_folder_and_each_error_once():
    audit = samples.passing_audit()
    files = tuple(replace(audit.behaviour[1], name=f"~/.config/notes/{name}") for name in ("a", "b", "c/d"))
    error = "/home/alex/.claude/skills/changelog/run.sh: line 3: bad"
    entries = tuple(replace(audit.coverage.entries[0], label=label, error=error) for label in ("one", "two"))
    report = build_report(replace(audit, behaviour=files, coverage=replace(audit.coverage, entries=entries)))
    text = render(report, Format.TERMINAL)
    assert "~/.config/notes/* (written)" in text
    assert "one (and 1 more) exited 1: run.sh: line 3: bad" in text
    assert "~/.config/notes/c/d" in render(report, Format.HTML)


def test_sarif_carries_what_a_skill_does_without_an_alert():
    run = sarif_run(build_report(samples.passing_audit()))
    [skill] = run["properties"]["skills"]
    assert run["results"] == []
    assert skill["statements"] == {"run": 4, "forced": 1, "missed": 1}
    assert [(use["text"], use["basis"]) for use in skill["behaviour"][:2]] == [
        (f"Sends ~/.aws/credentials to {samples.HOST}", "seen"),
        ("Writes ~/.notes", "forced"),
    ]


def approved_report(extra=""):
    report = build_report(samples.unresolved_audit(extra))
    approval = Approval(reason="Read by Sam" + extra, approved=date(2026, 1, 2), lock="team.lock" + extra)
    items = tuple(item.model_copy(update={"approval": approval}) for item in report.unresolved)
    changes = {"unresolved": items, "verdict": "no-verified-violation", "unused": ("One is stale" + extra,)}
    return restated(Report(**dict(report) | changes))


@pytest.mark.parametrize("form", READABLE)
def test_approvals_show_on_a_pass_and_so_do_those_with_no_effect(form):
    report = approved_report()
    several = ReportSet.of([report, report]).model_copy(update={"unused": ("One has no skill",)})
    for document in (report, several):
        text = " ".join(render(document, form).split())
        assert "Approved on 2026-01-02 in team.lock: Read by Sam" in text
        assert "One is stale" in text
    assert "One has no skill" in text


def test_an_approved_item_is_no_alert_in_sarif():
    run = sarif_run(approved_report())
    results = run["properties"]["waived"]
    assert run["results"] == []
    assert [(r["level"], r["suppressions"][0]["justification"][-3:]) for r in results] == [
        ("note", "Sam")
    ] * 2


def test_someone_asked_to_accept_sees_every_item():
    audit = samples.unresolved_audit()
    gaps = tuple(replace(audit.coverage.gaps[0], path=f"tool-{n}.bin") for n in range(9))
    report = build_report(replace(audit, coverage=replace(audit.coverage, gaps=gaps)))
    assert "and 6 more unresolved items" in as_text(report_view(report))
    assert "tool-8.bin" in as_text(report_view(report, complete=True))


@pytest.mark.parametrize("form", READABLE)
def test_an_empty_set_says_so(form):
    assert "No skill was audited" in render(ReportSet(verdict="no-verified-violation", reports=()), form)


def test_the_terminal_view_leads_with_the_verdict_and_fits_a_screen():
    lines = render(build_report(samples.unsafe_audit()), Format.TERMINAL).splitlines()
    assert lines[0].split() == ["UNSAFE", "changelog"]
    assert samples.HOST in lines[1]
    assert len(lines) <= 32


def test_the_terminal_view_counts_the_findings_that_it_leaves_out():
    audit = samples.unsafe_audit()
    many = replace(audit, findings=tuple(replace(audit.findings[0], id=f"f-{n}") for n in range(30)))
    text = render(build_report(many), Format.TERMINAL)
    assert "25 more findings" in text
    assert len(text.splitlines()) <= 44


def test_markup_stays_text_in_the_terminal():
    text = render(build_report(samples.unsafe_audit(" [bold]x[/] :smile: \x1b[2J")), Format.TERMINAL)
    assert text.splitlines()[0].endswith(r"changelog [bold]x[/] :smile: \x1b[2J")


def test_hostile_text_adds_no_element_to_the_page():
    for plain, hostile in zip(documents("!"), documents(samples.HOSTILE), strict=True):
        ours, theirs = (tags_of(render(document, Format.HTML)) for document in (plain, hostile))
        assert {tag for tag, _ in theirs} == {tag for tag, _ in ours}
        links = [value for _, attrs in theirs for name, value in attrs.items() if name in ("href", "src")]
        assert all(link.startswith(("#", "data:")) for link in links)


def test_hostile_text_adds_no_element_to_the_markdown():
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for plain, hostile in zip(documents("!"), documents(samples.HOSTILE), strict=True):
        ours, theirs = (tags_of(markdown.render(render(d, Format.MARKDOWN))) for d in (plain, hostile))
        assert theirs == ours
    prose = render(build_report(samples.unresolved_audit(samples.HOSTILE)), Format.MARKDOWN)
    assert not any(link in prose for link in ("http://", "www.", "@someone"))


def test_sarif_has_what_code_scanning_needs():
    run = sarif_run(ReportSet.of(samples.every_report(), [Skipped(source="broken", reason="unreadable")]))
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert [(result["ruleId"], result["level"]) for result in run["results"]] == [
        ("credential-leak", "error"),
        ("unresolved", "warning"),
        ("unresolved", "warning"),
    ]
    (waived,) = run["properties"]["waived"]
    assert waived["suppressions"][0]["justification"].endswith("Reviewed in ticket 12")
    assert rules["credential-leak"]["properties"]["security-severity"] == "9.3"
    assert {"security", "external/owasp/AST01"} <= set(rules["credential-leak"]["properties"]["tags"])
    assert all(
        r[key]["text"] for r in rules.values() for key in ("shortDescription", "fullDescription", "help")
    )
    assert (
        "broken was not audited" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
    )


def test_sarif_paths_start_at_the_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    (tmp_path / "my skills/changelog").mkdir(parents=True)
    (tmp_path / "link").symlink_to("my skills")
    (tmp_path / "packed.zip").touch()
    monkeypatch.chdir(tmp_path / "my skills")
    audit = samples.unsafe_audit()
    audit = replace(audit, skill=replace(audit.skill, location="changelog"))

    def place(source):
        location = sarif_run(build_report(audit, source))["results"][0]["locations"][0]["physicalLocation"]
        return location["artifactLocation"]["uri"], location["region"]["startLine"]

    assert place(".") == place("../link") == ("my%20skills/changelog/scripts/sync.py", 5)
    assert place("../packed.zip") == ("packed.zip", 1)


def test_a_sarif_fingerprint_survives_an_edit():
    before, after = (sarif_run(build_report(samples.unsafe_audit(extra))) for extra in ("", "  # edited"))
    assert before["results"][0]["partialFingerprints"] == after["results"][0]["partialFingerprints"]


def test_hostile_text_makes_no_link_in_sarif():
    message = sarif_run(build_report(samples.unsafe_audit("[x](http://a.invalid) {0}")))["results"][0][
        "message"
    ]
    assert r"\[x\](http://a.invalid) {{0}}" in message["text"]


@pytest.mark.slow
@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA does not name the OASIS schema")
def test_sarif_follows_the_official_schema():
    validator = Draft4Validator(json.loads(Path(os.environ["SARIF_SCHEMA"]).read_text()))
    for document in (*documents(), *documents(samples.HOSTILE)):
        validator.validate(json.loads(render(document, Format.SARIF)))
    assert not validator.is_valid({"version": "2.1.0", "runs": [{}]})
