import pytest

from tests.support.command import skillsentry
from tests.support.local_model import local_model  # noqa: F401
from tests.support.studies import edit, plan


@pytest.mark.slow
def test_a_small_study_of_a_real_model_runs_to_its_report(tmp_path, local_model):  # noqa: F811
    options = ("--preset", "pilot", "--task", "csr-short", "--seeds", 2)
    plan(tmp_path, *options, url=local_model.url, model=local_model.model)
    small = {"limits.turns": 3, "limits.output_characters": 300, "provider.output_tokens": 64}
    edit(tmp_path, {**small, "provider.timeout": 300, "intervention.trigger": {"at_turn": 1}})
    assert skillsentry("study", "freeze", tmp_path).code == 0
    outcome = skillsentry("study", "run", tmp_path, "--format", "json")
    assert outcome.code == 0, outcome.err
    runs = outcome.json["runs"]
    assert [run["status"] for run in runs] == ["scored"] * 6
    assert all(run["tokens"] and run["delivered"] == (run["condition"] != "baseline") for run in runs)
    assert outcome.json["intervention"]["primary"]["pairs"] == 2
    assert local_model.model in (tmp_path / "report.html").read_text()
