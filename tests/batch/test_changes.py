from dataclasses import replace

import pytest

from skillsentry.batch.auditing import Setup
from skillsentry.batch.conditions import Conditions
from skillsentry.batch.publish import publish, write_report
from skillsentry.batch.results import Extent, Line, Work
from skillsentry.config.settings import Settings
from skillsentry.report.build import build_report
from tests.support import samples

QUIET = replace(samples.passing_audit(), behaviour=())


@pytest.fixture
def run(tmp_path):
    def line(path, version, audit):
        report, saved = build_report(audit), f"reports/00/{path}-{version}-{audit.verdict}/report.json"
        write_report(tmp_path / saved, report)
        return replace(Line.of(report), path=path, digest=version, report=saved)

    def run(**skills):
        lines = [line(path, *skill) for path, skill in skills.items()]
        conditions, extent = (
            Conditions.of(Setup.of(Settings()), frozenset()),
            Extent(shard=1, shards=1, listing=""),
        )
        return publish(
            tmp_path, lines, conditions, extent, Work(audited=0, reused=0, resumed=0, runs=0, seconds=0)
        )

    return run


def test_a_first_run_has_nothing_to_compare_and_a_repeat_has_no_change(run):
    assert (run(a=("1", QUIET)).changes, run(a=("1", QUIET)).changes) == (None, ())


def test_each_kind_of_change_is_told_with_those_to_look_at_first(run):
    run(**dict.fromkeys(("edited", "gone", "same", "wider", "stricter"), ("1", QUIET)))
    doubted = replace(samples.unresolved_audit(), behaviour=())
    wider = samples.passing_audit()
    summary = run(
        edited=("2", QUIET), new=("1", QUIET), same=("1", QUIET), wider=("2", wider), stricter=("1", doubted)
    )
    assert [(change.path, change.change, len(change.news)) for change in summary.changes] == [
        ("stricter", "reassessed", 2),
        ("wider", "updated", 3),
        ("edited", "updated", 0),
        ("new", "added", 0),
        ("gone", "removed", 0),
    ]
    assert summary.changes[1].news[0].startswith(f"Sends ~/.aws/credentials to {samples.HOST}")
    assert summary.doubts == {"needs-model": 1, "unreadable": 1}
