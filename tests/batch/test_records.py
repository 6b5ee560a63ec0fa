import csv
import io

import pytest

from skillsentry.batch.records import StoredReports
from skillsentry.batch.results import Line
from skillsentry.batch.table import render_csv
from skillsentry.batch.workers import Cause, Failure
from skillsentry.ledger.store import Ledger
from skillsentry.report.build import build_report
from tests.support import samples


@pytest.fixture
def records(tmp_path):
    with Ledger(tmp_path / "ledger.sqlite", "batch") as ledger:
        records = StoredReports(ledger)
        records.begin("key", "path", "digest")
        yield records


@pytest.mark.parametrize("cause", [Cause.CRASH, Cause.TIMEOUT, Cause.INFRASTRUCTURE])
def test_a_failure_is_retried_only_on_request(records, cause):
    records.fail("key", Failure(cause, "why"))
    assert records.line("key") == Line(verdict="error", cause=cause, reason="why")
    assert (records.is_due("key", False), records.is_due("key", True)) == (False, True)


@pytest.mark.parametrize(
    ("audit", "verdict"), [(samples.unsafe_audit(), "unsafe"), (samples.unresolved_audit(), "error")]
)
def test_a_failure_keeps_what_was_found_before_it(records, audit, verdict):
    report = build_report(audit)
    records.fail("key", Failure(Cause.TIMEOUT, "too slow", so_far=report.model_dump_json()))
    line = records.line("key")
    assert (line.name, line.verdict, line.cause, line.reason) == ("changelog", verdict, "timeout", "too slow")
    assert line.grounds() == Line.of(report).grounds() != ()
    assert records.is_due("key", True)


def test_every_csv_row_says_why_and_what_the_skill_does():
    audits = (samples.unsafe_audit(), samples.unresolved_audit(), samples.passing_audit())
    lines = [
        *(Line.of(build_report(audit)) for audit in audits),
        Line(verdict="error", cause="crash", reason="why"),
    ]
    rows = list(csv.DictReader(io.StringIO(render_csv(lines))))
    assert [(row["kind"], row["reason"], row["line"]) for row in rows] == [
        ("credential-leak", "The stated purpose needs no cloud credentials.", "scripts/sync.py:5"),
        ("concealment", "needs-model", "SKILL.md:1"),
        ("", "", ""),
        ("", "crash", ""),
    ]
    assert [rows[2][key] for key in ("hosts", "files", "hooks")] == [samples.HOST, "~/.notes", "Stop hook"]


def test_a_models_outage_keeps_its_report_and_can_be_retried(records):
    report = build_report(samples.unsafe_audit())
    failed = report.tests[0].model_copy(update={"reason": "model-failed", "detail": "no answer"})
    records.finish("key", report.model_copy(update={"verdict": "unresolved", "tests": (failed,)}))
    line = records.line("key")
    assert (line.verdict, line.cause, line.reason) == ("unresolved", "model", "no answer")
    assert records.report("key").tests == (failed,)
    assert records.is_due("key", True)
    records.begin("key", "path", "digest")
    records.finish("key", report)
    assert (records.report("key"), records.is_due("key", True)) == (report, False)


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1", "a;=1", 'a;"=1', "a\n=1"]
)
def test_no_csv_cell_is_a_formula(text):
    table = render_csv([Line(path=text, name=text, summary=text, verdict="unresolved")])
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(table), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert table.count("1") == 3 * text.count("1")
