import os

import pytest


@pytest.fixture(autouse=True)
def no_personal_model(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("skillsentry.pipeline.model_roles.default_folder", lambda: tmp_path / "answers")
