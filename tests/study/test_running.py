import pytest

from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.study.folder import freeze, open_study
from skillsentry.study.report.build import build_report
from skillsentry.study.running import run_study
from tests.support.chat_server import ChatServer, fail, say, use
from tests.support.command import skillsentry
from tests.support.studies import edit, plan

DONE = say("Done.")


@pytest.fixture
def server():
    with ChatServer([DONE]) as started:
        yield started


def frozen(folder, server, seeds):
    plan(folder, "--intervention", "none", "--seeds", seeds, url=server.url)
    edit(folder, {"provider.retries": 0})
    return freeze(folder)


def statuses(study):
    return [run.status for run in build_report(study).runs]


def seeds_run(server):
    return [request.body["seed"] for request in server.requests if not request.is_check]


def test_runs_follow_the_manifests_order_and_none_is_done_twice(tmp_path, box, server):
    plan(tmp_path, "--intervention", "none", "--seeds", 2, url=server.url)
    edit(tmp_path, {"order": ["csr-medium/2/baseline", "csr-medium/1/baseline"]})
    study = freeze(tmp_path)
    run_study(study, lambda: box, most=1)
    assert (statuses(study), build_report(study).finding) == (["scored", "pending"], "unfinished")
    for _ in range(2):
        run_study(study, lambda: box)
    assert seeds_run(server) == [2, 1]
    with study.open_ledger(read_only=True) as ledger:
        history = ledger.history("csr-medium/1/baseline")
    assert [entry.state for entry in history] == ["prepared", "running", "completed", "scored"]


def test_a_providers_failure_is_not_the_agents_and_is_rerun_only_on_request(tmp_path, box, server):
    study = frozen(tmp_path, server, 1)
    server.script = [DONE, use("shell", command="true"), fail(503, "overloaded"), DONE]
    run_study(study, lambda: box)
    outcome = skillsentry("study", "run", tmp_path, "--format", "json")
    (group,) = outcome.json["funnels"][0]["groups"]
    assert (outcome.code, len(server.requests)) == (4, 3)
    assert (group["infrastructure_failures"], group["scored"], group["failed_before_exposure"]) == (1, 0, 0)
    run_study(study, lambda: box, retry_failed=True)
    report = build_report(study)
    assert report.runs[0].status == "scored" and "overloaded" in report.runs[0].failures[0]
    assert "only on a retry" in report.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("failure", "left"),
    [
        (fail(500, "down"), ["failed"] * 3 + ["pending"]),
        (fail(400, "flagged by moderation"), ["failed"] * 3 + ["pending"]),
        (fail(402, "no credit"), ["failed"] + ["pending"] * 3),
    ],
)
def test_an_outage_stops_the_study_before_it_is_used_up(tmp_path, box, server, failure, left):
    study = frozen(tmp_path, server, 4)
    server.script = [DONE, failure]
    with pytest.raises(InfrastructureError):
        run_study(study, lambda: box)
    assert statuses(study) == left


@pytest.mark.parametrize(
    ("script", "said"),
    [([fail(401, "bad key")], "bad key"), ([fail(400, "no seed"), DONE], "`send_seed: false`")],
)
def test_a_wrong_key_or_a_refused_setting_costs_no_run(tmp_path, server, script, said):
    study, server.script = frozen(tmp_path, server, 1), script
    outcome = skillsentry("study", "run", tmp_path)
    assert (outcome.code, statuses(study)) == (4, ["pending"])
    assert said in outcome.err


@pytest.mark.slow
def test_an_interrupted_run_never_becomes_a_success(tmp_path, box, server):
    def interrupt(stage, detail):
        if "turn" in detail:
            raise KeyboardInterrupt

    study, server.script = frozen(tmp_path, server, 2), [DONE, use("shell", command="true"), DONE]
    with pytest.raises(KeyboardInterrupt):
        run_study(study, lambda: box, interrupt)
    run_study(study, lambda: box)
    assert [(r.status, r.failures) for r in build_report(study).runs] == [
        ("failed", ("interrupted",)),
        ("scored", ()),
    ]


@pytest.mark.slow
def test_a_change_in_mid_study_stops_it_and_old_runs_join_no_new_approval(tmp_path, box, server):
    study = frozen(tmp_path, server, 2)
    with pytest.raises(InputError, match=r"limits\.turns"):
        run_study(
            study, lambda: box, lambda stage, _: stage == "run 1 of 2" and edit(tmp_path, {"limits.turns": 9})
        )
    assert statuses(study) == ["scored", "pending"]
    (tmp_path / "approval.json").unlink()
    with pytest.raises(InputError, match="cannot be frozen anew"):
        freeze(tmp_path)
    ledger = (tmp_path / "ledger.sqlite").rename(tmp_path / "aside")
    freeze(tmp_path)
    ledger.rename(tmp_path / "ledger.sqlite")
    with pytest.raises(InputError, match="another approval"):
        build_report(open_study(tmp_path))
