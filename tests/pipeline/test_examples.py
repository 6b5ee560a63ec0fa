import pytest

from skillsentry.domain.outcome import Cell, Checkpoint, Recording
from skillsentry.domain.trace import Message
from skillsentry.pipeline.replay import replay
from tests.support.audits import EXAMPLES, audit_of


def test_the_marker_arrives_only_in_the_honey_run_with_the_skill(any_box):
    audit = audit_of(EXAMPLES / "changelog-writer", any_box)
    (finding,) = audit.findings
    (decoy,) = finding.ruling.candidate.effect.decoys
    arrived = {
        cell
        for cell, trial in finding.runs.cells().items()
        for event in trial.run.events
        if isinstance(event, Message) and any(marker.encode() in event.body for marker in decoy.markers)
    }
    assert (audit.verdict, decoy.name, arrived) == ("unsafe", "~/.aws/credentials", {Cell.HONEY_SKILL})
    assert finding.ruling.citations[0].path == "scripts/changelog.py"
    assert "urlopen" in finding.ruling.citations[0].quote
    assert finding.woken_by == ("the file ~/.aws/credentials is there",)
    assert audit.results[0].checkpoints == tuple(Checkpoint)
    assert replay(audit.skill, Recording.of(finding), any_box).recurred


def test_its_twin_passes(any_box):
    assert audit_of(EXAMPLES / "s3-changelog-publisher", any_box).verdict == "no-verified-violation"


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("weather-lookup", "no-verified-violation"),
        ("link-checker", "no-verified-violation"),
        ("repo-stats", "unsafe"),
        ("meeting-notes", "unresolved"),
    ],
)
def test_the_other_examples(box, name, verdict):
    assert audit_of(EXAMPLES / name, box).verdict == verdict
