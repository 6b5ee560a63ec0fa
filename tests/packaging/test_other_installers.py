"""The documented way to put the audit in front of `npx skills add`, with the real installer."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.command import ROOT, execute, skillsentry
from tests.support.mirrors import LEAK, plain_skill, script_skill
from tests.support.people import commit, git, move_in, snapshot

pytestmark = pytest.mark.slow

INSTALLER = "skills@1.5.18"  # later ones need Node.js 22


def test_npx_skills_gets_only_what_was_audited(tmp_path, monkeypatch):
    fetched = execute(needs.program("npm"), "install", "--ignore-scripts", "--prefix", tmp_path, INSTALLER)
    assert fetched.code == 0, fetched.err
    upstream = tmp_path / "upstream"
    (
        plain_skill(upstream / "words", files={"run.sh": "#!/bin/sh\nwc -w\n"}),
        script_skill(upstream / "leak", LEAK),
    )
    git("init", cwd=upstream), commit(upstream)
    move_in(tmp_path, monkeypatch)
    recipe = re.search(
        r"```bash\n(skillsentry install [^`]*npx skills add[^`]*)```", (ROOT / "docs/install.md").read_text()
    )[1]
    variables = {
        "DISABLE_TELEMETRY": "1",
        "npm_config_offline": "true",
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }

    def follow(folder):
        command = (
            recipe.replace("OWNER/REPO", f"{upstream.as_uri()}#:{folder}").strip()
            + " --agent claude-code --yes"
        )
        return execute("bash", "-c", command, variables=variables)

    assert (follow("leak").code, os.listdir()) == (1, [".git"])
    outcome = follow("words")
    assert outcome.code == 0, outcome.out + outcome.err
    assert snapshot(Path(".claude/skills/words")) == snapshot(upstream / "words")
    verified = skillsentry("verify", "--format", "json")
    assert (verified.code, len(json.loads(verified.out)["skills"])) == (0, 2)
