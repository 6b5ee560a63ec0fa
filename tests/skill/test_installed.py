from pathlib import Path

import pytest

from skillsentry.config.agent_hosts import of_every_host
from skillsentry.domain.errors import InputError
from skillsentry.skill.installed import installed_packages, packages_containing


@pytest.fixture(autouse=True)
def hosts_at_home(monkeypatch):
    for name in of_every_host(lambda host: host.moved_by):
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


def file_at(path, text="{}"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_skills_are_found_in_the_less_usual_places(tmp_path, monkeypatch):
    home, project = tmp_path / "home", tmp_path / "project"
    in_home = (
        ".config/opencode/skills .config/agents/skills .gemini/antigravity/skills .codeium/windsurf/skills"
        " .openclaw/workspace/.agents/skills .openclaw/workspace-work/skills .kiro/skills .pi/agent/skills"
        " helper/skills more"
    )
    expected = {
        *(skill_at(home / folder / "a") for folder in in_home.split()),
        *(
            skill_at(project / f / "a")
            for f in (".opencode/skills", ".windsurf/skills", "apps/web/.claude/skills")
        ),
        skill_at(tmp_path / "state/workspace/skills/a"),
        skill_at(tmp_path / "elsewhere/.gemini/skills/a"),
    }
    skill_at(project / "node_modules/x/.claude/skills/not-loaded")
    settings = "{agents: {list: [{workspace: '~/helper'}]}, skills: {load: {extraDirs: ['~/more']}}}"
    file_at(home / ".openclaw/openclaw.json", settings)
    monkeypatch.setenv("OPENCLAW_STATE_DIR", str(tmp_path / "state"))
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path / "elsewhere"))
    assert set(installed_packages(home, project)) == expected


@pytest.mark.parametrize(
    ("plugin", "part"),
    [
        (".claude/plugins/cache/market/kit/1.0", ".claude-plugin/plugin.json"),
        (".claude/plugins/cache/market/kit/1.0", "hooks/hooks.json"),
        (".claude/plugins/synced/kit", "commands/a.md"),
        (".codex/plugins/cache/market/kit/local", ".codex-plugin/plugin.json"),
        (".copilot/installed-plugins/market/kit", "plugin.json"),
        (".openclaw/extensions/kit", "openclaw.plugin.json"),
        (".gemini/extensions/kit", "gemini-extension.json"),
    ],
)
def test_an_installed_plugin_is_found_whole(tmp_path, plugin, part):
    file_at(tmp_path / plugin / part)
    assert installed_packages(tmp_path, tmp_path) == [tmp_path / plugin]
    skill_at(tmp_path / plugin / "skills/a")
    assert installed_packages(tmp_path, tmp_path) == [tmp_path / plugin]


def test_loose_commands_and_modules_are_found(tmp_path):
    files = [file_at(tmp_path / path) for path in (".claude/commands/a.md", ".config/opencode/plugins/a.js")]
    assert installed_packages(tmp_path, tmp_path) == [file.parent for file in files]


@pytest.mark.parametrize(
    ("changed", "found"),
    [
        (["kit/scripts/a.sh", "kit/skills/a/SKILL.md"], ["kit"]),
        (["kit/.claude-plugin/plugin.json"], ["kit"]),
        ([".claude/hooks/a.sh", ".claude/skills/b/SKILL.md"], [".claude"]),
        ([".claude/skills/b/SKILL.md"], [".claude/skills/b"]),
        ([".mcp.json"], ["."]),
        (["src/app.py"], []),
    ],
)
def test_changed_files_lead_to_whole_plugins(tmp_path, monkeypatch, changed, found):
    (tmp_path / ".git").mkdir()
    for path in ("kit/.claude-plugin/plugin.json", ".claude/settings.json", *changed):
        file_at(tmp_path / path)
    monkeypatch.chdir(tmp_path)
    assert packages_containing(map(Path, changed), tmp_path) == list(map(Path, found))
