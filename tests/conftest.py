import os

import pytest

from skillsentry.config.settings import Settings
from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox.runtime import location
from skillsentry.sandbox.select import BoxOptions, open_box

# No fixture's package name may reach a real registry, in a fixture of any scope or in a child process.
os.environ["SKILLSENTRY_OFFLINE"] = "true"
# A test with a home or a cache of its own must not fetch the runtime again.
os.environ[location.VARIABLE] = str(location.home())


@pytest.fixture(autouse=True)
def no_personal_settings(monkeypatch, tmp_path):
    for name in (
        *(f"SKILLSENTRY_{name.upper()}" for name in (*Settings.model_fields, "debug")),
        "FORCE_COLOR",
    ):
        monkeypatch.delitem(os.environ, name, raising=False)
    monkeypatch.setenv("SKILLSENTRY_OFFLINE", "true")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))


@pytest.fixture(scope="session")
def box():
    opened = open_box(BoxOptions("bubblewrap"))
    yield opened
    opened.close()


@pytest.fixture(scope="session")
def docker_engine():
    """A client of the engine. Only a missing engine skips a test: a broken box fails it."""
    from skillsentry.sandbox.backends.docker.engine import connect

    try:
        client = connect()
    except InfrastructureError as error:
        if os.environ.get("CI") == "true":
            pytest.fail(f"CI needs a Docker engine. {error}")
        pytest.skip(str(error))
    yield client
    client.close()


@pytest.fixture(scope="session")
def docker_box(docker_engine):
    opened = open_box(BoxOptions("docker"))
    yield opened
    opened.close()


@pytest.fixture(
    scope="session",
    params=["box", pytest.param("docker_box", marks=pytest.mark.docker)],
    ids=["bubblewrap", "docker"],
)
def any_box(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def own_project(tmp_path, monkeypatch, box):
    """The current folder: an empty repository of a user with a new home."""
    from tests.support.people import move_in, share_box

    share_box(box, monkeypatch)
    return move_in(tmp_path, monkeypatch)
