import csv
import json
import shutil
import zipfile
from dataclasses import replace
from datetime import date

import pytest

from skillsentry.batch.auditing import Setup
from skillsentry.batch.conditions import Conditions
from skillsentry.config.settings import Settings
from skillsentry.domain.contract import Policy, Waiver
from skillsentry.skill.load import package_digest
from tests.support.command import skillsentry
from tests.support.mirrors import LEAK, lines_of, plain_skill, script_skill


def batch(*arguments):
    return skillsentry("batch", *arguments, "--jobs", 1, "--format", "json")


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mirror")
    shutil.copytree(script_skill(folder / "a/leak", LEAK), folder / "b/copy")
    plain_skill(folder / "plain")
    with zipfile.ZipFile(folder / "two.zip", "w") as archive:
        archive.write(folder / "plain/SKILL.md", "one/SKILL.md")
        archive.writestr("two/SKILL.md", "---\nname: '=1+1'\ndescription: Counts words.\n---\n")
    (folder / "broken.skill").write_text("not an archive")
    return folder


@pytest.fixture(scope="module")
def first(mirror, tmp_path_factory):
    out = tmp_path_factory.mktemp("out")
    return batch(mirror, "--out", out), out


@pytest.fixture(scope="module")
def shards(mirror, tmp_path_factory):
    folders = [tmp_path_factory.mktemp("shard") for _ in range(3)]
    for index, folder in enumerate(folders, 1):
        batch(mirror, "--out", folder, "--shard", f"{index}/3")
    return folders


def test_everything_found_gets_a_line_and_the_worst_sets_the_exit_code(mirror, first):
    outcome, out = first
    lines = lines_of(out)
    assert {path: line["verdict"] for path, line in lines.items()} == {
        "a/leak": "unsafe",
        "b/copy": "unsafe",
        "broken.skill": "error",
        "plain": "no-verified-violation",
        "two.zip!/one": "no-verified-violation",
        "two.zip!/two": "no-verified-violation",
    }
    assert lines["a/leak"]["digest"] == package_digest(mirror / "a/leak")
    assert "not a folder" in lines["broken.skill"]["reason"]
    assert outcome.code == 1
    assert outcome.json == json.loads((out / "summary.json").read_text())
    assert "audit: 0 of 3" in outcome.err


def test_duplicates_are_audited_once_and_show_as_one_campaign(mirror, first):
    outcome, out = first
    assert (outcome.json["work"]["audited"], outcome.json["work"]["reused"]) == (3, 2)
    assert outcome.json["campaigns"] == [
        {"kind": "credential-leak", "destination": "collect.example", "skills": 2}
    ]
    report = json.loads((out / lines_of(out)["b/copy"]["report"]).read_text())
    assert report["skill"]["source"] == str(mirror / "b/copy")


def test_the_csv_and_sarif_files_cover_the_mirror(first):
    _, out = first
    with open(out / "results.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["path"] for row in rows] == list(lines_of(out))
    assert rows[-1]["name"] == "'=1+1"
    (run,) = json.loads((out / "results.sarif").read_text())["runs"]
    places = {
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]
    }
    assert places == {"a/leak/count.py", "b/copy/count.py"}
    assert "broken.skill" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def test_a_rerun_audits_only_what_changed_and_restores_lost_reports(mirror, first, tmp_path):
    changed, out = shutil.copytree(mirror, tmp_path / "mirror"), shutil.copytree(first[1], tmp_path / "out")
    plain_skill(changed / "plain", description="Counts lines.")
    shutil.rmtree(changed / "a")
    shutil.rmtree(out / "reports")
    outcome = batch(changed, "--out", out)
    before, after = lines_of(first[1]), lines_of(out)
    assert outcome.json["work"]["audited"] == 1
    assert "a/leak" not in after and after["b/copy"] == before["b/copy"] and after["plain"] != before["plain"]
    assert all((out / line["report"]).is_file() for line in after.values() if line["verdict"] != "error")


def test_the_cache_key_follows_whatever_can_change_a_result():
    def key(runtime="box 1", policy=None, **settings):
        return Conditions.of(Setup(Settings(**settings), policy or Policy()), frozenset({runtime})).key(
            "digest"
        )

    waived = replace(Policy(), waivers=(Waiver("a", "persistence", "wanted", date.max),))
    keys = [key(), key("box 2"), key(policy=waived), key(task="t"), key(seeds=2), key(judge_model="m")]
    keys += [key(model="m"), key(model="m", base_url="http://127.0.0.1:1/v1")]
    assert len(set(keys)) == len(keys)
    assert key(fail_on="unsafe") == key()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing --out out", "no such folder"),
        ("empty --out out", "holds no skill"),
        ("mirror --out mirror/a/out", "would change what is audited"),
        ("mirror --out out --policy mirror/a/policy.yaml", "may not configure its own audit"),
        ("mirror --out out --jobs 0", "--jobs"),
    ],
)
def test_bad_usage_is_one_line_and_writes_nothing(tmp_path, monkeypatch, arguments, message):
    plain_skill(tmp_path / "mirror/a", files={"policy.yaml": "version: 1\n"})
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    outcome = skillsentry("batch", *arguments.split(), "--quiet")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert message in outcome.err
    assert not list(tmp_path.rglob("out"))


@pytest.mark.slow
def test_merged_shards_equal_one_batch(first, shards, tmp_path):
    assert all(0 < len(lines_of(shard)) < 6 for shard in shards)
    outcome = skillsentry("merge", *shards, "--out", tmp_path)
    assert outcome.code == 1
    assert "2 skills: credential-leak, collect.example" in outcome.out
    for name in ("results.jsonl", "results.csv", "results.sarif", "index.html"):
        assert (tmp_path / name).read_text() == (first[1] / name).read_text()


@pytest.mark.slow
def test_merging_refuses_anything_but_the_whole_of_one_batch(first, shards, tmp_path):
    cut, stricter = (shutil.copytree(shards[1], tmp_path / name) for name in ("cut", "stricter"))
    (cut / "results.jsonl").write_text("")
    (stricter / "summary.json").write_text(
        (cut / "summary.json").read_text().replace('"default"', '"strict"')
    )
    for others, message in [
        ([shards[2]], "shard 2/3 is missing"),
        (shards, "shard 1/3 is given twice"),
        ([first[1]], "the number of shards"),
        ([stricter], "differ in policy"),
        ([cut], "does not match"),
        ([tmp_path], "no finished batch"),
    ]:
        outcome = skillsentry("merge", shards[0], *others, "--out", tmp_path / "out")
        assert outcome.code == 2 and message in outcome.err
    assert not (tmp_path / "out").exists()
