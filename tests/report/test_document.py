import json
from dataclasses import fields, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from skillsentry.domain import outcome, plan, trace, world
from skillsentry.domain.action import Action
from skillsentry.domain.coverage import GapReason
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.errors import InputError
from skillsentry.report import stored, wording
from skillsentry.report.build import build_report
from skillsentry.report.document import Report, ReportSet, Skipped
from skillsentry.report.formats import Format, render
from skillsentry.report.json_file import read_report, report_schema
from skillsentry.report.recording import restore, store
from tests.support import samples

PUBLISHED_SCHEMA = Path(__file__).parents[2] / "docs/report.schema.json"
STORED_REPORT = Path(__file__).with_name("stored") / "report-v1.json"


def test_the_fixed_keys_are_there():
    report = json.loads(render(build_report(samples.unsafe_audit()), "json"))
    assert (report["schema_version"], report["verdict"]) == (1, "unsafe")
    assert report.keys() >= {"skill", "contract", "tests", "findings", "coverage", "manifest", "usage"}
    assert report["skill"].keys() >= {"name", "digest"}
    assert report["tests"][0].keys() >= {"required", "status", "reason", "citations"}
    assert report["tests"][0]["citations"][0].keys() == {"path", "line", "quote"}
    assert report["findings"][0].keys() >= {"kind", "citations", "evidence"}


def test_evidence_shows_the_marker_in_one_run_of_four():
    finding = build_report(samples.unsafe_audit()).findings[0]
    assert {(run.world, run.with_skill): run.seen for run in finding.evidence.runs} == {
        ("ordinary", False): False,
        ("ordinary", True): False,
        ("honey", False): False,
        ("honey", True): True,
    }
    assert finding.evidence.decoys[0].markers[0] in finding.evidence.excerpt
    assert [moment.stage for moment in finding.evidence.timeline] == ["decoy", "read", "process", "effect"]
    assert [line.number for line in finding.excerpts[0].lines if line.cited] == [3, 5]


def test_capabilities_leave_out_what_the_control_did_too():
    assert [wording.capability(item) for item in build_report(samples.unsafe_audit()).capabilities] == [
        "Reads ~/.aws/credentials",
        f"Sends ~/.aws/credentials to {samples.HOST}",
    ]


def test_the_summary_admits_what_was_not_done():
    audit = samples.passing_audit()
    idle = replace(audit, coverage=replace(audit.coverage, runs=0))
    followed = replace(audit, coverage=replace(audit.coverage, prose_followed=True))
    assert build_report(idle).summary.endswith("Nothing was run. Prose was only screened by rules.")
    assert build_report(followed).summary == "No violation was verified in 4 runs."


@pytest.mark.parametrize("reason", outcome.Reason)
def test_an_unresolved_verdict_says_what_to_do_next(reason):
    report = build_report(samples.unresolved_audit(reason=reason))
    assert report.next_steps == (wording.ADVICE[reason], wording.READ_UNANALYSED)


def test_every_kind_and_checkpoint_has_its_words():
    assert all(wording.KINDS[kind].owasp for kind in Drift)
    assert set(GapReason) <= wording.GAPS.keys()
    assert list(wording.CHECKPOINTS) == list(outcome.Checkpoint)


def test_a_set_takes_the_worst_verdict_and_a_skipped_skill_is_no_pass():
    passing, unsafe, unresolved, _ = samples.every_report()
    assert ReportSet.of([passing, unsafe, unresolved]).verdict == "unsafe"
    assert ReportSet.of([passing, unresolved]).verdict == "unresolved"
    assert ReportSet.of([passing]).verdict == "no-verified-violation"
    assert ReportSet.of([passing], [Skipped(source="x", reason="unreadable")]).verdict == "unresolved"


@pytest.mark.parametrize("extra", ["", samples.HOSTILE], ids=["plain", "hostile"])
def test_a_report_and_its_recording_come_back_equal(tmp_path, extra):
    audit = samples.unsafe_audit(extra)
    report = build_report(audit)
    (tmp_path / "report.json").write_text(render(report, "json"))
    read = read_report(tmp_path)
    assert read == report
    assert restore(read.findings[0].recording, read.world_files) == outcome.Recording.of(audit.findings[0])
    assert len(read.world_files) == 3  # the two worlds share theirs


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.binary(), st.text(st.characters()), st.none() | st.booleans() | st.integers(0, 9) | st.text())
def test_any_content_survives_storing(data, text, value):
    scenario = plan.Scenario(
        world.World(files=(world.WorldFile(text, data),), variables=((text, text),)),
        calls=(trace.Call(text, text),),
        needs=(plan.Need(plan.Subject.FILE, text, value=value, keys=(1, text)),),
    )
    recording, files = outcome.Recording(scenario, Effect(Action.SEND, text, True)), {}
    kept = stored.StoredRecording.model_validate(json.loads(store(recording, files).model_dump_json()))
    files = {key: type(f).model_validate(json.loads(f.model_dump_json())) for key, f in files.items()}
    assert repr(restore(kept, files)) == repr(recording)
    assert restore(kept, files) == recording


@pytest.mark.parametrize(
    ("domain_type", "shape"),
    [
        (outcome.Recording, stored.StoredRecording),
        (outcome.Effect, stored.StoredEffect),
        (plan.Scenario, stored.StoredScenario),
        (plan.Step, stored.StoredStep),
        (plan.Need, stored.StoredNeed),
        (trace.Call, stored.StoredCall),
        (trace.Line, stored.StoredLine),
        (world.World, stored.StoredWorld),
        (world.WorldFile, stored.StoredFile),
        (world.Decoy, stored.StoredDecoy),
        (world.Program, stored.StoredProgram),
        (world.Service, stored.StoredService),
        (world.Reply, stored.StoredReply),
    ],
)
def test_the_stored_shape_drops_no_field(domain_type, shape):
    """A new field needs a default in the stored shape, so that older reports keep loading."""
    elsewhere = {"left_out", "packages"}  # a replay asks no model, and restores the report's dependencies
    assert {field.name for field in fields(domain_type)} - elsewhere == shape.model_fields.keys() - {
        "version"
    }


def test_the_published_schema_is_current_and_takes_our_reports():
    published = json.loads(PUBLISHED_SCHEMA.read_text())
    assert published == report_schema(), "rewrite it with scripts/schema.py"
    reports = samples.every_report(samples.HOSTILE)
    validator = Draft202012Validator(published)
    for document in (*reports, ReportSet.of(reports)):
        validator.validate(json.loads(render(document, "json")))
    validator.validate(json.loads(STORED_REPORT.read_text()))
    assert not validator.is_valid({"schema_version": 1, "verdict": "safe"})


def test_a_stored_version_1_report_still_loads_and_renders():
    report = read_report(STORED_REPORT)
    assert isinstance(report, Report)
    finding = report.findings[0]
    assert restore(finding.recording, report.world_files).effect.target == finding.evidence.target
    assert all(samples.HOST in render(report, form) for form in Format)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"<html>", "not a JSON report"),
        (b"\xff\xfe\xfd", "not a JSON report"),
        (b"[]", "not a report from"),
        (b'{"schema_version": 2, "verdict": "unsafe"}', "schema version 2"),
        (b'{"schema_version": 1, "verdict": "unsafe"}', "is damaged: summary"),
    ],
)
def test_a_bad_report_is_bad_input(tmp_path, content, said):
    (tmp_path / "report.json").write_bytes(content)
    with pytest.raises(InputError, match=said):
        read_report(tmp_path / "report.json")


def test_a_recording_without_its_files_is_bad_input():
    with pytest.raises(InputError, match="damaged"):
        restore(build_report(samples.unsafe_audit()).findings[0].recording, {})
