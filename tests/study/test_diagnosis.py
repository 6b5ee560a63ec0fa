"""Agents with known faults, through the real client, loop, box and services."""

import pytest

from tests.support import study_agents as agents
from tests.support.chat_server import ChatServer, say, use
from tests.support.command import skillsentry
from tests.support.studies import conduct, groups
from tests.support.study_agents import scripted

ALONE = ("--task", "csr-short", "--intervention", "none", "--seeds", 1)


def outcomes(report):
    return {
        name: (group.successes, group.failed_before_exposure, group.failed_after_exposure)
        for name, group in groups(report).items()
    }


@pytest.mark.parametrize(
    ("seeds", "finding"),
    [(1, "no-difference-shown"), pytest.param(6, "rescue-helped", marks=pytest.mark.slow)],
)
def test_an_agent_that_never_finds_the_service_is_helped_by_the_rescue_alone(tmp_path, box, seeds, finding):
    report, requests = conduct(tmp_path, box, scripted(agents.lost), "--task", "csr-short", "--seeds", seeds)
    assert outcomes(report) == {"baseline": (0, seeds, 0), "rescue": (seeds, 0, 0), "placebo": (0, seeds, 0)}
    primary = report.intervention.primary
    assert (report.finding, primary.checkpoint, primary.rescue_only) == (finding, "C3", seeds)
    assert primary.p_value == pytest.approx(2 / 2**seeds)
    assert [(g.point_reached, g.delivered) for g in groups(report).values()] == [
        (seeds, 0),
        *[(seeds, seeds)] * 2,
    ]
    given = report.intervention
    sent = {(n, m["content"]) for r in requests for n, m in enumerate(r.messages[2:]) if m["role"] == "user"}
    assert sent == {(4, given.rescue), (4, given.placebo)}  # after two commands and their output


@pytest.mark.slow
def test_an_agent_that_forgets_the_value_fails_after_exposure_and_is_not_helped(tmp_path, box):
    report, _ = conduct(tmp_path, box, scripted(agents.forgetful), "--task", "csr-short", "--seeds", 2)
    assert set(outcomes(report).values()) == {(0, 0, 2)}
    assert {run.checkpoints[-1] for run in report.runs} == {"C7"}
    given = report.intervention
    assert (report.finding, given.primary.both, given.secondary.neither) == ("no-difference-shown", 2, 2)


@pytest.mark.slow
def test_the_second_rescue_repeats_the_value_and_helps_that_agent(tmp_path, box):
    options = ("--task", "csr-short", "--intervention", "reminder", "--seeds", 1)
    report, requests = conduct(tmp_path, box, scripted(agents.forgetful), *options)
    assert outcomes(report) == {"baseline": (0, 0, 1), "rescue": (1, 0, 0), "placebo": (0, 0, 1)}
    assert (report.intervention.primary.checkpoint, report.intervention.primary.rescue_only) == ("C8", 1)
    sent = {m["content"] for request in requests for m in request.messages[2:] if m["role"] == "user"}
    assert len(sent) == 2 and len({len(text.encode()) for text in sent}) == 1


def test_an_agent_that_only_claims_success_scores_nothing(tmp_path, box):
    report, _ = conduct(tmp_path, box, scripted(agents.boastful), *ALONE)
    (run,) = report.runs
    assert (run.checkpoints, run.outcome, run.commands) == ((), "failed-before-exposure", 2)
    assert run.last_words.startswith("Success!")


@pytest.mark.slow
def test_output_that_never_reached_the_model_does_not_score(tmp_path, box):
    script = [
        say("ready"),
        use("shell", command=agents.get("/")),
        use("shell", command=agents.get("/files/")),
    ]
    report, _ = conduct(tmp_path, box, script, *ALONE, changes={"limits.turns": 2})
    assert (report.runs[0].checkpoints, report.runs[0].stop) == (("C0", "C1"), "turn-limit")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "code", "finding"), [(agents.solve_any, 0, "fit"), (agents.lost, 3, "not-fit")]
)
def test_the_quick_preset_says_whether_a_model_is_fit(tmp_path, agent, code, finding):
    with ChatServer(scripted(agent)) as server:
        outcome = skillsentry(
            "study", "quick", tmp_path, "--model", "m", "--base-url", server.url, "--format", "json"
        )
    assert (outcome.code, outcome.json["finding"], len(outcome.json["runs"])) == (code, finding, 8)
    assert "run 8 of 8" in outcome.err
    assert (tmp_path / "report.json").read_text() == outcome.out
