"""The user's settings for pip, uv and npm, as editors really save them."""

import os

import pytest

from skillsentry.dependencies.fetching.configured import Configured

SAVED = {
    "plain": str.encode,
    "marked": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith(("PIP_", "UV_", "NPM_CONFIG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("saved", SAVED)
def test_the_users_files_name_the_registries(home, monkeypatch, saved):
    (home / "pip.conf").write_bytes(SAVED[saved]("[global]\nindex_url = https://py.corp.example/simple/\n"))
    monkeypatch.setenv("PIP_CONFIG_FILE", str(home / "pip.conf"))
    monkeypatch.setenv("TOKEN", "t0")
    lines = "registry=https://js.corp.example/\n@us:registry = https://us.example/n\n//us.example/:_authToken=${TOKEN}\n"
    (home / ".npmrc").write_bytes(SAVED[saved](lines))
    configured = Configured(())
    assert configured.python_indexes()[0].url == "https://py.corp.example/simple"
    public, scoped = configured.npm_registry("left"), configured.npm_registry("@us/left")
    assert (public.url, public.authorization) == ("https://js.corp.example", "")
    assert (scoped.url, scoped.authorization) == ("https://us.example/n", "Bearer t0")


def test_the_current_folder_configures_nothing(home, monkeypatch):
    (home / "skill").mkdir()
    (home / "skill/.npmrc").write_text("registry=https://chosen.example/\n")
    monkeypatch.chdir(home / "skill")
    monkeypatch.setenv("npm_config_userconfig", ".npmrc")
    assert Configured(()).npm_registry("left").url == "https://registry.npmjs.org"
