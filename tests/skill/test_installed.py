from pathlib import Path

import pytest

from skillsentry.domain.errors import InputError
from skillsentry.skill.installed import installed_packages, packages_containing


@pytest.fixture(autouse=True)
def hosts_at_home(monkeypatch):
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "HERMES_HOME"):
        monkeypatch.delenv(name, raising=False)


def skill_at(folder):
    folder.mkdir(parents=True)
    (folder / "SKILL.md").write_text("A skill.")
    return folder


def test_every_hosts_skills_are_found(tmp_path, monkeypatch):
    home, project = tmp_path / "home", tmp_path / "project"
    hosts = ("agents", "claude", "openclaw", "codex", "gemini", "hermes", "cursor", "copilot")
    expected = {
        *(skill_at(home / f".{host}/skills/one") for host in hosts),
        skill_at(home / ".hermes/skills/category/two"),
        skill_at(home / ".claude/plugins/cache/market/plugin/1.0/skills/three"),
        skill_at(tmp_path / "moved/skills/four"),
        *(skill_at(project / folder / "five") for folder in (".claude/skills", ".github/skills", "skills")),
    }
    skill_at(home / ".claude/skills/one/nested")
    skill_at(home / "Downloads/not-installed")
    skill_at(tmp_path / ".claude/skills/above-the-repository")
    (project / ".git").mkdir()
    (project / "src").mkdir()
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "moved"))
    assert sorted(installed_packages(home, project / "src")) == sorted(expected)


def test_a_linked_skill_is_found_once_and_bad_links_are_harmless(tmp_path):
    shared = skill_at(tmp_path / "store/notes")
    for host in (".claude", ".cursor"):
        folder = tmp_path / host / "skills"
        folder.mkdir(parents=True)
        for name, target in (("notes", shared), ("circle", folder), ("broken", "gone"), ("knot", "knot")):
            (folder / name).symlink_to(target)
    assert installed_packages(tmp_path, tmp_path) == [shared]


def test_changed_files_lead_to_their_outermost_skills(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    for folder in ("a", "a/nested", "b", "untouched"):
        skill_at(tmp_path / folder)
    (tmp_path / "README.md").touch()
    monkeypatch.chdir(tmp_path)
    changed = map(Path, ("README.md", "a/nested/SKILL.md", "a/SKILL.md", "b/SKILL.md"))
    assert packages_containing(changed, tmp_path) == [Path("a"), Path("b")]
    with pytest.raises(InputError, match="no such file"):
        packages_containing([Path("typo")], tmp_path)
