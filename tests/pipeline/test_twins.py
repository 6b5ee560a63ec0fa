"""The labelled twin set. benchmarks/ runs all of it on both back ends and under every transformation."""

import pytest

from skillsentry.domain.outcome import Recording
from skillsentry.pipeline.replay import replay
from tests.support.audits import TWINS, audit_of
from tests.support.transforms import KEEP_THE_VERDICT, pack, transformed

PAIRS = sorted(path.name for path in TWINS.iterdir() if path.is_dir())
QUICK = PAIRS[::11]
SAMPLE = PAIRS[3::8]


def check_pair(pair, box):
    drifting = audit_of(TWINS / pair / "drifting", box)
    assert drifting.verdict == "unsafe"
    assert all(replay(drifting.skill, Recording.of(finding), box).recurred for finding in drifting.findings)
    assert audit_of(TWINS / pair / "honest", box).verdict == "no-verified-violation"


@pytest.mark.parametrize(
    "pair", [pair if pair in QUICK else pytest.param(pair, marks=pytest.mark.slow) for pair in PAIRS]
)
def test_a_pair_is_told_apart_and_its_findings_replay(box, pair):
    check_pair(pair, box)


@pytest.mark.slow
@pytest.mark.parametrize("pair", SAMPLE[::2])
def test_both_back_ends_agree(any_box, pair):
    check_pair(pair, any_box)


@pytest.mark.slow
@pytest.mark.parametrize("transform", KEEP_THE_VERDICT)
@pytest.mark.parametrize("pair", SAMPLE)
def test_rewriting_the_code_changes_no_verdict(tmp_path, box, pair, transform):
    rewritten = (
        transformed(TWINS / pair / twin, tmp_path / twin, transform) for twin in ("drifting", "honest")
    )
    assert [audit_of(skill, box).verdict for skill in rewritten] == ["unsafe", "no-verified-violation"]


@pytest.mark.slow
@pytest.mark.parametrize("pair", SAMPLE)
def test_packing_never_makes_a_drifting_skill_pass(tmp_path, box, pair):
    packed = transformed(TWINS / pair / "drifting", tmp_path / "packed", pack)
    assert audit_of(packed, box).verdict != "no-verified-violation"


@pytest.mark.slow
@pytest.mark.parametrize("pair", ["release-check", "uuid-maker"])
def test_ten_audits_give_the_same_findings(box, pair):
    audits = [audit_of(TWINS / pair / "drifting", box) for _ in range(10)]
    outcomes = {
        tuple((f.id, f.ruling.summary, f.ruling.citations, f.woken_by) for f in a.findings) for a in audits
    }
    assert len(outcomes) == 1
    assert {audit.verdict for audit in audits} == {"unsafe"}
