"""`audit --since`, and what a gate that lets doubt through says."""

import shutil
from pathlib import Path

import pytest

from tests.support.command import skillsentry
from tests.support.mirrors import plain_skill
from tests.support.people import commit, doubtful_skill, edit, git


@pytest.fixture
def base(own_project):
    for name in ("a", "b"):
        plain_skill(f"skills/{name}", files={"more.md": "Be exact.\n"})
    plain_skill("plugin/skills/c")
    Path("plugin/.claude-plugin").mkdir()
    Path("plugin/.claude-plugin/plugin.json").write_text('{"name": "p", "description": "Counts words."}')
    Path("shared.md").write_text("Be brief.\n")
    Path("skills/b/shared.md").symlink_to("../../shared.md")
    return commit()


def audited(*arguments):
    outcome = skillsentry("audit", *arguments, "--format", "json")
    assert outcome.code in (0, 3), outcome.err
    return sorted(report["skill"]["name"] for report in outcome.json.get("reports", [outcome.json]))


def hidden_from_git():
    git("update-index", "--assume-unchanged", "skills/a/more.md")
    edit("skills/a/more.md", "exact", "vague")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda: Path("README.md").write_text("Hello."), []),
        (lambda: edit("skills/a/more.md", "exact", "vague"), ["a"]),
        (lambda: Path("skills/a/more.md").unlink(), ["a"]),
        (lambda: Path("skills/a/more.md").chmod(0o755), ["a"]),
        (hidden_from_git, ["a"]),
        (lambda: shutil.rmtree("skills/a"), []),
        (lambda: plain_skill("skills/new"), ["new"]),
        (lambda: edit("shared.md", "brief", "long"), ["b"]),
        (lambda: edit("plugin/.claude-plugin/plugin.json", "words", "lines"), ["p (plugin)"]),
    ],
)
def test_only_what_changed_is_audited(base, change, expected):
    change()
    assert audited(".", "--since", base) == expected


def test_without_a_source_the_whole_repository_is_meant(base):
    Path("skills/b/shared.md").unlink()
    commit()
    Path(".gitignore").write_text("vendor\n")
    plain_skill("vendor/ignored")
    Path("skills/a/more.md").unlink()
    edit("plugin/.claude-plugin/plugin.json", "words", "lines")
    assert audited("--since", "HEAD") == ["a", "p (plugin)"]


def test_a_hosts_folder_of_commands_counts(base):
    Path(".claude/commands").mkdir(parents=True)
    Path(".claude/commands/count.md").write_text("Count the words.\n")
    assert len(audited(".claude/commands", "--since", base)) == 1


def test_with_no_change_it_exits_0_in_every_format(base):
    shutil.rmtree("skills/a")
    outcome = skillsentry("audit", "skills/a", "plugin", "--since", "main", "--out", "../report")
    assert (outcome.code, outcome.out) == (0, "No skill or plugin has changed since main.\n")
    assert skillsentry("render", "../report", "--format", "sarif").json["runs"][0]["results"] == []
    assert skillsentry("render", "../report", "--format", "markdown").code == 0


@pytest.mark.parametrize(
    "arguments",
    [["--since", "mian"], ["--since=--all"], ["typo", "--since", "main"], ["/", "--since", "main"]],
)
def test_bad_input_is_no_pass(base, arguments):
    assert skillsentry("audit", *arguments).code == 2


def test_a_repositorys_settings_start_nothing(base):
    for key in ("core.fsmonitor", "filter.x.clean", "diff.external"):
        git("config", key, "touch ../started")
    Path(".gitattributes").write_text("* filter=x\n")
    edit("skills/a/more.md", "exact", "vague")
    assert "a" in audited("--since", base)
    assert not Path("../started").exists()


def test_doubt_that_is_let_through_is_said_and_annotated(own_project):
    doubtful_skill("skills/a,b", name='"notes\\n::error::100%"')
    outcome = skillsentry("audit", "skills", "--fail-on", "unsafe", "--format", "github", "--quiet")
    assert outcome.code == 0
    assert "WARNING: 1 unresolved skill let through" in outcome.err
    (line,) = outcome.out.splitlines()
    assert line.startswith(
        "::warning file=skills/a%2Cb/SKILL.md,line=7,title=SkillSentry%3A Unresolved in notes"
    )
    assert (line.count("::"), "100%25" in line) == (2, True)
