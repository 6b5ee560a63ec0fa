import os

import pytest

from skillsentry.config.settings import Settings
from skillsentry.report.build import build_report
from skillsentry.report.formats import save
from tests.support import samples


@pytest.fixture(autouse=True)
def no_personal_settings(monkeypatch, tmp_path):
    for name in (
        *(f"SKILLSENTRY_{name.upper()}" for name in (*Settings.model_fields, "debug")),
        "FORCE_COLOR",
    ):
        monkeypatch.delitem(os.environ, name, raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))


@pytest.fixture(scope="session")
def saved_report(tmp_path_factory):
    return save(build_report(samples.unsafe_audit()), tmp_path_factory.mktemp("report"))
