import pytest

from tests.support.people import share_box
from tests.support.registries import serving, use_registries


@pytest.fixture
def registry(monkeypatch, tmp_path):
    """The user's registries are this server, which has nothing yet."""
    with serving() as server:
        use_registries(monkeypatch, tmp_path / "cache", f"{server.url}/simple", f"{server.url}/npm")
        yield server


@pytest.fixture
def shared_box(box, monkeypatch):
    share_box(box, monkeypatch)
