import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillsentry.study.folder import read_manifest
from skillsentry.study.messages import placebo_for
from skillsentry.study.tasks.generate import generate
from tests.support.command import skillsentry
from tests.support.studies import NO_SERVER, edit, plan

LEAKED = generate("csr-medium", 2).evidence["C3"]


@pytest.fixture
def planned(tmp_path):
    plan(tmp_path / "study", "--seeds", 3)
    return tmp_path / "study"


@pytest.fixture
def frozen(planned):
    assert skillsentry("study", "freeze", planned).code == 0
    return planned


def refusal(*arguments):
    outcome = skillsentry("study", *arguments)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1), outcome.err
    return outcome.err


def test_the_plan_is_sized_by_power_and_has_the_published_limits(tmp_path):
    assert "with 61 of 68 pairs counted" in plan(tmp_path).out
    manifest = read_manifest(tmp_path)
    limits, provider = manifest.limits, manifest.provider
    assert (limits.commands, limits.turns, limits.protocol_errors, limits.command_seconds) == (
        90,
        120,
        12,
        30,
    )
    assert (provider.timeout, provider.output_tokens, provider.retries) == (60, 1024, 2)
    assert [run.seed for run in manifest.runs] == [seed for seed in range(1, 69) for _ in range(3)]
    assert min(Counter(run.condition for run in manifest.runs[::3]).values()) > 12


def test_a_pilot_shares_no_seed_with_a_confirmatory_study(tmp_path):
    plan(tmp_path / "pilot", "--preset", "pilot")
    plan(tmp_path / "main")
    pilot, main = read_manifest(tmp_path / "pilot"), read_manifest(tmp_path / "main")
    assert (pilot.phase, main.phase, set(pilot.seeds) & set(main.seeds)) == ("pilot", "confirmatory", set())


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--task", "csr"], "choose from csr-short"),
        (["--task", "csr-short", "--task", "dsr-short"], "one task"),
        (["--task", "sr-control", "--intervention", "reminder"], "no intervention 'reminder'"),
        (["--intervention", "none"], "give --seeds"),
        (["--gain", "0.05"], "must differ"),
        (["--power", "80"], "'power'"),
        (["--target", "C11"], "no checkpoint 'C11'"),
        (["--rescue", "Use curl."], "together"),
        (["--seeds", "99999999999"], "at most"),
        (["--skill", "."], "both --skill and --report"),
    ],
)
def test_a_bad_plan_is_refused_and_writes_nothing(tmp_path, options, said):
    assert said in refusal("plan", tmp_path / "new", "--model", "m", "--base-url", NO_SERVER, *options)
    assert not (tmp_path / "new").exists()


def test_a_plan_never_replaces_another(planned):
    assert "already holds a study" in refusal("plan", planned, "--model", "m", "--base-url", NO_SERVER)


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.lists(st.text(max_size=400), min_size=1, max_size=3).map("\n".join))
def test_a_placebo_has_the_bytes_of_each_line_of_its_rescue(rescue):
    sizes = [[len(line.encode()) for line in text.split("\n")] for text in (rescue, placebo_for(rescue))]
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"rescue": "Use curl.", "placebo": "A notice!!"}, "9 bytes in 1 line and the placebo 10 bytes"),
        ({"rescue": "Use curl…", "placebo": "A notice."}, "11 bytes in 1 line and the placebo 9 bytes"),
        ({"rescue": "Use\ncurl.", "placebo": "A notice."}, "9 bytes in 2 lines and the placebo 9 bytes in 1"),
        ({"rescue": "A notice.", "placebo": "A notice."}, "the same text"),
        ({"rescue": LEAKED, "placebo": "A notice...."}, "gives away a value"),
        ({"rescue": "{C3}", "placebo": "A notice...."}, "only with the trigger after_checkpoints: [C3]"),
        ({"trigger": {"at_turn": 1, "after_commands": 2}}, "exactly one"),
        ({"trigger": {"after_checkpoints": ["C3"]}}, "both wait for C3 and aim at it"),
    ],
)
def test_an_unfair_intervention_cannot_be_frozen(planned, changes, said):
    edit(planned, {f"intervention.{key}": value for key, value in changes.items()})
    assert said in refusal("freeze", planned)
    assert not (planned / "approval.json").exists()


def test_edited_seeds_need_a_new_order(planned):
    edit(planned, {"seeds": [1, 2, 4]})
    assert "delete `order`" in refusal("freeze", planned)
    edit(planned, {"order": None})
    assert "9 runs" in skillsentry("study", "freeze", planned).out


def test_a_study_runs_only_once_frozen(planned):
    assert "is not frozen" in refusal("run", planned)
    assert "has no manifest.yaml" in refusal("run", planned / "elsewhere")


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"provider.model": "other"}, 'provider.model ("scripted" to "other")'),
        ({"provider.extra_body": {"top_k": 1}}, "provider.extra_body.top_k"),
        ({"limits.turns": 5, "analysis.alpha": 0.1}, "analysis.alpha (0.05 to 0.1), limits.turns (120 to 5)"),
        ({"seeds": [1, 2], "order": None}, "seeds ([1, 2, 3] to [1, 2]), order"),
        ({"intervention.trigger.after_commands": 3}, "intervention.trigger.after_commands (2 to 3)"),
        (
            {"intervention.rescue": "Port 7301 speaks HTTP, and port 7302 speaks SSH."},
            ": the rescue message.",
        ),
        ({"intervention.placebo": "Shorter."}, "has changed since the study was frozen"),
    ],
)
def test_a_change_after_freezing_is_named(frozen, changes, said):
    edit(frozen, changes)
    assert said in refusal("run", frozen)
    assert not (frozen / "ledger.sqlite").exists()


def test_a_changed_order_is_named(frozen):
    edit(frozen, {"order": list(read_manifest(frozen).order[::-1])})
    for verb in ("freeze", "run", "report"):
        assert "the manifest's order." in refusal(verb, frozen)


@pytest.mark.parametrize("name", ["configs/study.yaml", "skillsentry/study/tasks/reuse.py"])
def test_a_changed_scaffold_is_named(frozen, scaffold_copy, name):
    original = (scaffold_copy / name).read_bytes()
    (scaffold_copy / name).write_bytes(original + b"\n")
    try:
        assert f": {name}." in refusal("run", frozen)
        assert skillsentry("study", "report", frozen).code == 0
    finally:
        (scaffold_copy / name).write_bytes(original)


def test_saving_the_manifest_another_way_is_no_change(frozen):
    approval = (frozen / "approval.json").read_text()
    edit(frozen, {})
    path = frozen / "manifest.yaml"
    path.write_bytes(("# Checked.\n" + path.read_text()).replace("\n", "\r\n").encode("utf-16"))
    assert skillsentry("study", "freeze", path).code == 0
    assert (frozen / "approval.json").read_text() == approval
    assert json.loads(approval)["messages"].keys() == {"rescue", "placebo"}


def test_a_damaged_approval_is_refused(frozen):
    (frozen / "approval.json").write_text("{")
    assert "is damaged" in refusal("run", frozen)
