"""What only the Docker box has: its container's settings, images, runtimes and an engine that can die."""

import io
import json
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.trace import Call
from skillsentry.domain.world import Program, Reply, World
from skillsentry.sandbox import remedies
from skillsentry.sandbox.backends.docker import image
from skillsentry.sandbox.backends.docker.engine import connect
from skillsentry.sandbox.monitor import vitals
from skillsentry.sandbox.select import BoxOptions, open_box
from tests.support.boxes import PATIENT, eventually, messages, printed, run

pytestmark = pytest.mark.docker

# An image as a user would have it: its programs in the usual place, and some careless permissions.
PLAIN_IMAGE = """
FROM {base}
RUN ["python3", "-c", "import os, shutil; r = '/usr/libexec/system'; \
real = {{n: os.path.realpath(f'{{r}}/{{n}}') for n in os.listdir(r) if os.path.exists(f'{{r}}/{{n}}')}}; \
[(os.remove(f'/usr/bin/{{n}}'), os.link(path, f'/usr/bin/{{n}}')) for n, path in real.items()]; \
shutil.rmtree(r)"]
RUN cp /usr/bin/echo /usr/local/bin/extra && mkdir -m 777 /work && install -d -o 1000 /app
ENV IMAGE_SETTING=kept-out
USER 1000
ENTRYPOINT ["false"]
"""


def test_the_container_has_no_network_mount_or_privilege(docker_box, docker_engine):
    name = secrets.token_hex(8)
    with docker_box.open(World(hostname=name), lambda _: Reply()):
        listed = docker_engine.containers.list(ignore_removed=True)
        (found,) = [c.attrs for c in listed if c.attrs["Config"]["Hostname"] == name]
    settings = found["HostConfig"]
    assert (settings["NetworkMode"], settings["Privileged"], found["Mounts"]) == ("none", False, [])
    assert not {"SYS_ADMIN", "NET_RAW", "MKNOD"} & set(settings["CapAdd"])
    assert (settings["CapDrop"], settings["PidMode"]) == (["ALL"], "")
    assert settings["Memory"] and settings["PidsLimit"]


@pytest.mark.slow
def test_a_users_image_keeps_its_programs_and_is_sealed_all_the_same(docker_engine):
    recipe = PLAIN_IMAGE.format(base=image.ours(docker_engine, print))
    tag = f"skillsentry-test:{secrets.token_hex(4)}"
    docker_engine.images.build(fileobj=io.BytesIO(recipe.encode()), tag=tag, rm=True, network_mode="none")
    box = open_box(BoxOptions(image=tag))
    try:
        script = "extra hi; uname; /usr/libexec/system/uname; ls /usr/local/share/runtime/shell/env.sh"
        replaced = run(box, script, world=World(programs=(Program("uname", output="Plan9"),)))
        later = run(box, "uname; touch /work/x /app/x ~/x; ls /work/* /app/*; curl -s https://a.test")
        hidden = run(box, "extra hi || echo hidden", world=World(absent_programs=("extra",)))
    finally:
        box.close()
        docker_engine.images.remove(tag, force=True)
    assert printed(replaced).split() == ["hi", "Plan9", "Linux", "/usr/local/share/runtime/shell/env.sh"]
    assert printed(later).split() == ["Linux", "ok"]
    assert messages(later, "https")
    assert printed(hidden) == "hidden"


def test_a_missing_image_or_runtime_gets_its_remedy(docker_box):
    for options, remedy in (
        (BoxOptions(image="no-such-image.invalid/x"), remedies.DOCKER_IMAGE),
        (BoxOptions(runtime="no-such-runtime"), remedies.DOCKER_RUNTIME),
    ):
        with pytest.raises(InfrastructureError, match="no-such") as caught:
            open_box(options)
        assert caught.value.remedy == remedy


@pytest.fixture
def own_engine(docker_engine, monkeypatch):
    """A second engine, which the test may kill. It knows the runtimes `wrapped` and `broken`."""
    dockerd = shutil.which("dockerd", path=os.environ["PATH"] + ":/usr/sbin")
    if os.geteuid() != 0 or not dockerd:
        pytest.skip("starting an engine needs root and dockerd")
    folder = Path(tempfile.mkdtemp())  # pytest's paths are too long for a socket
    wrapped = folder / "wrapped"
    wrapped.write_text(f'#!/bin/sh\ntouch {folder}/used\nexec runc "$@"\n')
    wrapped.chmod(0o755)
    settings = {
        "hosts": [f"unix://{folder}/socket"],
        "data-root": "/run/data",
        "exec-root": "/run/exec",
        "pidfile": f"{folder}/pid",
        "bridge": "none",
        "runtimes": {"wrapped": {"path": str(wrapped)}, "broken": {"path": shutil.which("false")}},
        **dict.fromkeys(("iptables", "ip-forward", "ip-masq"), False),
    }
    (folder / "settings.json").write_text(json.dumps(settings))
    # In namespaces of its own, it touches nothing of the real engine's, and leaves no mount or child.
    apart = ["unshare", "--net", "--mount", "--pid", "--kill-child", "--mount-proc"]
    start = f"mount -t tmpfs tmpfs /run && exec {dockerd} --config-file {folder}/settings.json"
    engine = subprocess.Popen([*apart, "sh", "-c", start], stderr=subprocess.DEVNULL)
    try:
        tag = image.ours(docker_engine, print)
        assert eventually((folder / "socket").exists)
        monkeypatch.setenv("DOCKER_HOST", f"unix://{folder}/socket")
        client = connect()
        client.images.load(docker_engine.api.get_image(tag))
        client.close()
        yield engine, folder
    finally:
        engine.kill()
        engine.wait()
        shutil.rmtree(folder)


@pytest.mark.slow
def test_the_self_check_decides_on_a_runtime_and_a_dying_engine_is_a_failure_of_ours(own_engine):
    engine, folder = own_engine
    with pytest.raises(InfrastructureError) as refused:
        open_box(BoxOptions(runtime="broken"))
    assert refused.value.remedy == remedies.DOCKER_RUNTIME

    box = open_box(BoxOptions(runtime="wrapped"))
    assert (folder / "used").exists()

    def kill_engine(_):
        os.kill(vitals.descendants(engine.pid)[1], signal.SIGKILL)
        engine.wait()
        return Reply()

    for command in (Call("read < /dev/tcp/a.test/9", timeout=PATIENT), "true"):
        with pytest.raises(InfrastructureError) as caught:
            run(box, command, respond=kill_engine)
        assert caught.value.remedy == remedies.DOCKER_ENGINE
    box.close()
