"""The user's ~/.docker/config.json."""

import io
import json
import secrets
import tarfile

import pytest

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox.backends.docker import image
from skillsentry.sandbox.backends.docker.engine import connect


def use_settings(folder, monkeypatch, settings):
    (folder / "config.json").write_text(json.dumps(settings))
    monkeypatch.setenv("DOCKER_CONFIG", str(folder))


@pytest.mark.docker
@pytest.mark.filterwarnings("ignore:docker-credential")
@pytest.mark.parametrize("settings", [{"credsStore": "gone"}, {"credHelpers": {"registry.example": "gone"}}])
def test_a_stale_credential_helper_does_not_stop_the_build(docker_engine, tmp_path, monkeypatch, settings):
    monkeypatch.setenv("DOCKER_HOST", "unix://" + docker_engine.api._custom_adapter.socket_path)
    use_settings(tmp_path, monkeypatch, settings)
    (tmp_path / "Dockerfile").write_text(f"FROM scratch\nLABEL test={secrets.token_hex(8)}\n")
    context, tag = io.BytesIO(), f"skillsentry-test:{secrets.token_hex(4)}"
    with tarfile.open(fileobj=context, mode="w") as archive:
        archive.add(tmp_path / "Dockerfile", "Dockerfile")
    client = connect()
    image._build(client, tag, io.BytesIO(context.getvalue()))
    try:
        assert "test" in image.find(client, tag)["Config"]["Labels"]
    finally:
        client.images.remove(tag)
        client.close()


@pytest.mark.parametrize("entry", ["not a table", {"auth": "bm8gY29sb24="}])
def test_damaged_settings_are_named(tmp_path, monkeypatch, entry):
    use_settings(tmp_path, monkeypatch, {"auths": {"registry.example": entry}})
    with pytest.raises(InfrastructureError, match="Docker's settings are damaged"):
        connect()
