import os
import shutil

import pytest

from skillsentry.study import scaffold


@pytest.fixture(scope="session", autouse=True)
def scaffold_copy(tmp_path_factory):
    """Studies are frozen against a copy, which a test may change."""
    root = tmp_path_factory.mktemp("scaffold")
    shutil.copytree(scaffold.PACKAGE / "study", root / "skillsentry/study")
    shutil.copytree(scaffold.CONFIGS, root / "configs")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scaffold, "PACKAGE", root / "skillsentry")
        patch.setattr(scaffold, "CONFIGS", root / "configs")
        yield root


@pytest.fixture(autouse=True)
def no_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in [name for name in os.environ if name.startswith(("SKILLSENTRY_", "OPENAI_"))]:
        if name not in ("SKILLSENTRY_RUNTIME_CACHE", "SKILLSENTRY_CONDA_CHANNEL", "SKILLSENTRY_OFFLINE"):
            monkeypatch.delenv(name)
