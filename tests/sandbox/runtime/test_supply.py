import hashlib
import socket

import pytest

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox.runtime import channel, location, lock, recipe
from tests.support.command import PROGRAM, ROOT, execute
from tests.support.registries import serving


def test_the_lock_pins_the_recipe_and_holds_no_address():
    assert "://" not in lock.FILE.read_text()
    for layer in (*recipe.layers(), recipe.HOST):
        pinned = lock.locked()["x86_64"][layer]
        assert {spec.partition("=")[0] for spec in recipe.packages(layer)} <= {each.name for each in pinned}
        assert {len(each.sha256) for each in pinned} == {64}


@pytest.mark.parametrize("served", [b"pinned", b"swapped"])
def test_only_the_pinned_bytes_are_kept(tmp_path, monkeypatch, served):
    package = lock.Package("a", "1", "noarch/a-1-0.conda", 6, hashlib.sha256(b"pinned").hexdigest())
    with serving() as mirror:
        mirror.replies[f"/{package.file}"] = served
        monkeypatch.setenv(channel.VARIABLE, mirror.url)
        try:
            channel.download({package: tmp_path / "a"}, "a layer", lambda text: None)
        except InfrastructureError as error:
            assert "pinned digest" in str(error)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"pinned"] * (served == b"pinned")


def test_no_runtime_and_no_network_is_exit_4_with_the_remedy(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        monkeypatch.setenv(channel.VARIABLE, f"http://bob:hunter2@127.0.0.1:{closed.getsockname()[1]}")
    monkeypatch.setenv(location.VARIABLE, str(tmp_path))
    outcome = execute(*PROGRAM, "audit", ROOT / "examples/changelog-writer", "--sandbox", "bubblewrap")
    assert outcome.code == 4 and "skillsentry setup --all" in outcome.err
    assert "hunter2" not in outcome.err
