"""What differs under Podman. A Docker engine plays it, and refuses what Podman 4.3 refuses."""

import docker
import pytest

from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.trace import Call
from skillsentry.sandbox import remedies
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.select import BoxOptions, open_box
from tests.support.boxes import PATIENT, run

pytestmark = pytest.mark.docker


@pytest.fixture(autouse=True)
def as_podman(docker_engine, monkeypatch):
    version = docker_engine.version() | {"Components": [{"Name": "Podman Engine"}]}
    create = docker.APIClient.create_container_from_config

    def refusing(api, settings):
        if any("nr_inodes" in options for options in settings["HostConfig"]["Tmpfs"].values()):
            raise docker.errors.APIError("", explanation='unknown mount option "nr_inodes"')
        return create(api, settings)

    monkeypatch.setattr(docker.APIClient, "create_container_from_config", refusing)
    monkeypatch.setattr(docker.DockerClient, "version", lambda _: version)


@pytest.mark.slow
def test_the_box_starts_and_a_flood_of_files_is_still_noticed():
    flood = f"import os\nfor n in range({limits.FOLDER_ENTRIES}): os.mkdir('/tmp/%d' % n)"
    box = open_box(BoxOptions("docker"))
    try:
        assert box.runtime.description.startswith("Podman")
        assert "the disk cap" in run(box, Call(f'python3 -I -c "{flood}"', timeout=PATIENT)).incomplete
    finally:
        box.close()


def test_a_runtime_that_would_be_ignored_is_refused():
    with pytest.raises(InfrastructureError, match="would ignore the runtime kata") as caught:
        open_box(BoxOptions(runtime="kata"))
    assert caught.value.remedy == remedies.PODMAN_RUNTIME
