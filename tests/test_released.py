"""What users stored with a release opens, whole, in this one."""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest
import yaml

from skillsentry.batch.records import StoredReports
from skillsentry.config.settings import load_settings
from skillsentry.contract.policy import load_policy
from skillsentry.ledger.store import Ledger
from tests.support.command import skillsentry
from tests.support.released import copy_of, lost_from

LEAK_HOST = "sync.changelog-tools.example"


@pytest.fixture(autouse=True, params=["0.1.0"])
def in_a_copy(request, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of(request.param, tmp_path))


def stored(path):
    return json.loads(Path(path).read_bytes())


def lines(folder):
    return [json.loads(line) for line in Path(folder, "results.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("folder", ["report", "report-set"])
def test_a_report_renders_whole_in_every_format(folder):
    opened = skillsentry("render", folder, "--format", "json").json
    assert lost_from(stored(f"{folder}/report.json"), opened) == []
    for form in ("terminal", "html", "sarif", "markdown"):
        outcome = skillsentry("render", folder, "--format", form)
        assert (outcome.code, LEAK_HOST in outcome.out) == (0, True), form


def test_reports_can_be_compared():
    assert skillsentry("diff", "report-set", "report-set").code == 0
    assert skillsentry("diff", "report", "report").code == 0


@pytest.mark.parametrize(
    ("folder", "source"), [("report", "skills/changelog-writer"), ("report-set", "skills")]
)
def test_a_finding_replays(folder, source):
    outcome = skillsentry("replay", folder, source)
    assert (outcome.code, "1 of 1 finding recurred" in outcome.out) == (0, True), outcome


def test_a_policy_keeps_every_rule():
    outcome = skillsentry("plan", "skills/weather-lookup", "--policy", "policy.yaml", "--format", "json")
    assert outcome.json["contract"]["policy"] == "platform-team"
    policy, strict = load_policy("policy.yaml"), load_policy("strict")
    assert policy.allowed_hosts == ("reports.corp.example",)
    assert policy.installers == ("tools.corp.example/install",)
    assert policy.registries == ("mirror.corp.example",)
    assert policy.never_leave == (*strict.never_leave, "vault")
    assert policy.forbidden_families == (*strict.forbidden_families, "kubernetes")
    assert policy.prohibited_purposes[-1].name == "mining"
    assert [(waiver.skill, waiver.finding, waiver.expires) for waiver in policy.waivers] == [
        ("shell-helper", "persistence", date(2099, 6, 30))
    ]


def test_settings_keep_every_value():
    written = yaml.safe_load(Path("settings.yaml").read_text())
    del written["version"]
    written["policy"] = str(Path("policy.yaml").absolute())
    assert lost_from(written, load_settings({"config": "settings.yaml"}).model_dump(mode="json")) == []
    outcome = skillsentry("plan", "skills/weather-lookup", "--config", "settings.yaml")
    assert "CORP_MODEL_KEY" in outcome.err  # it stops for want of the key that the file names


def test_a_batch_merges_whole():
    outcome = skillsentry("merge", "batch", "--out", "whole", "--format", "json")
    summary = stored("batch/summary.json")
    del summary["results_digest"]  # of a file that may gain keys
    assert (outcome.code, lost_from(summary, outcome.json)) == (1, [])
    assert lost_from(lines("batch"), lines("whole")) == []
    for line in lines("batch"):
        assert lost_from(stored(f"batch/{line['report']}"), stored(f"whole/{line['report']}")) == []


def test_a_batch_goes_on_in_its_folder_and_its_ledger_keeps_every_report():
    earlier = {line["name"]: line for line in lines("batch")}
    shutil.rmtree("skills/changelog-writer")
    shutil.rmtree("skills/meeting-notes")
    with Ledger(Path("batch/ledger.sqlite"), "batch", read_only=True) as ledger:
        keys = [entry.item for entry in ledger.entries()]

    assert skillsentry("batch", "skills", "--out", "batch", "--jobs", 1).code == 0

    assert [line["name"] for line in lines("batch")] == ["weather-lookup"]
    with Ledger(Path("batch/ledger.sqlite"), "batch", read_only=True) as ledger:
        records = StoredReports(ledger)
        kept = {records.line(key).name: records.report(key).model_dump(mode="json") for key in keys}
    assert kept.keys() == earlier.keys()
    for name, line in earlier.items():
        report = stored(f"batch/{line['report']}")
        del report["skill"]  # says where this copy lay, which the ledger leaves out
        assert lost_from(report, kept[name]) == []


def test_a_frozen_study_reports_whole():
    outcome = skillsentry("study", "report", "study", "--format", "json")
    assert (outcome.code, lost_from(stored("study/report.json"), outcome.json)) == (0, [])
    for form in ("terminal", "html"):
        assert "7302 speaks HTTP" in skillsentry("study", "report", "study", "--format", form).out
