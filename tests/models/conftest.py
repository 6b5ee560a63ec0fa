import os

import pytest


@pytest.fixture(autouse=True)
def nothing_personal(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("OPENAI_", "SKILLSENTRY_"))]:
        if not name.startswith("SKILLSENTRY_DOCKER"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("skillsentry.pipeline.model_roles.default_folder", lambda: tmp_path / "answers")
