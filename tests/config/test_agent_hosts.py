from pathlib import Path

import pytest

from skillsentry.config.agent_hosts import agent_hosts, skills_folder
from skillsentry.domain.errors import InputError

HOME = Path("/home/a")


def test_no_two_hosts_share_a_name():
    names = [name for key, host in agent_hosts().items() for name in (key, *host.aliases)]
    assert len(names) == len(set(names))


def test_a_hosts_skills_folder(monkeypatch):
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    monkeypatch.setenv("CODEX_HOME", "/moved")
    assert skills_folder("Claude", HOME) == HOME / ".claude/skills"
    assert skills_folder("copilot", HOME, Path("/p")) == Path("/p/.github/skills")
    assert skills_folder("codex", HOME) == Path("/moved/skills")
    with pytest.raises(InputError, match=r"unknown agent 'vscode'.*claude-code"):
        skills_folder("vscode", HOME)
