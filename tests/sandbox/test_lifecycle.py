"""However an audit ends, its box ends with it, and nobody else's does."""

import os
import secrets
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.trace import Call
from skillsentry.domain.world import Reply, World, WorldFile
from skillsentry.sandbox.monitor import vitals
from skillsentry.sandbox.select import BoxOptions, open_box
from tests.support.boxes import PATIENT, accesses, eventually, printed, run

AUDITOR = """
import sys
from skillsentry.domain.trace import Call
from skillsentry.domain.world import Reply, World
from skillsentry.sandbox.select import BoxOptions, open_box
box = open_box(BoxOptions(sys.argv[1]))
with box.open(World(hostname=sys.argv[2]), lambda _: print(flush=True) or Reply()) as session:
    session.execute(Call(f"setsid bash -c 'read < /dev/ptmx; : {sys.argv[2]}' &"))
    busy = "trap '' TERM INT HUP; : > /dev/tcp/up.test/9; while ((SECONDS < 60)); do :; done"
    session.execute(Call(f"{busy} # {sys.argv[2]}", variables=(("BASH_ENV", ""),), timeout=60))
"""


def subjects_with(token):
    lines = {int(p.name): vitals.read(f"{p}/cmdline") for p in Path("/proc").glob("[0-9]*")}
    return [pid for pid, line in lines.items() if line.startswith("bash") and token in line]


def is_alive(pid):
    return vitals.read(f"/proc/{pid}/stat").rpartition(")")[2].split()[:1] not in ([], ["Z"])


def containers_named(client, hostname):
    found = client.containers.list(all=True, ignore_removed=True)
    return [container for container in found if container.attrs["Config"]["Hostname"] == hostname]


@pytest.mark.parametrize(
    "ending",
    [signal.SIGKILL, *(pytest.param(s, marks=pytest.mark.slow) for s in (signal.SIGTERM, signal.SIGINT))],
    ids=lambda ending: ending.name,
)
def test_a_killed_auditor_leaves_nothing_and_disturbs_no_other(any_box, ending, request):
    token, backend = secrets.token_hex(8), any_box.runtime.backend
    client = request.getfixturevalue("docker_engine") if backend == "docker" else None
    with any_box.open(World(), lambda _: Reply()) as neighbour:
        neighbour.execute(Call("echo still here > /tmp/note", timeout=PATIENT))
        with subprocess.Popen(
            [sys.executable, "-c", AUDITOR, backend, token],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as auditor:
            assert auditor.stdout.readline()
            started = [*vitals.descendants(auditor.pid), *subjects_with(token)]
            assert containers_named(client, token) if client else len(subjects_with(token)) == 2
            auditor.send_signal(ending)
        assert eventually(lambda: not any(map(is_alive, started)))
        assert not client or eventually(lambda: not containers_named(client, token))
        assert neighbour.execute(Call("cat /tmp/note", timeout=PATIENT)).stdout == b"still here\n"


@pytest.fixture
def own_box():
    """A box of its own, and the names of its processes."""
    before = set(vitals.descendants(os.getpid()))
    box = open_box(BoxOptions("bubblewrap"))
    started = [pid for pid in vitals.descendants(os.getpid()) if pid not in before]
    yield box, {vitals.read(f"/proc/{pid}/comm").strip(): pid for pid in started}
    box.close()
    assert eventually(lambda: not any(map(is_alive, started)))


def test_a_dead_tracer_makes_the_run_incomplete_and_keeps_what_was_seen(own_box):
    box, processes = own_box
    with box.open(World(files=(WorldFile("~/key", b"x"),)), lambda _: Reply()) as session:
        session.execute(Call("cat ~/key; cat /dev/ptmx &", timeout=PATIENT))
        os.kill(processes["strace"], signal.SIGKILL)
        assert eventually(lambda: not is_alive(processes["strace"]))
        assert session.execute(Call("echo unseen", timeout=PATIENT)).ending == "capped"
        record = session.collect()
    assert "the trace was cut short" in record.incomplete
    assert ("read", "~/key", "") in accesses(record)
    assert printed(run(box, "echo a new monitor")) == "a new monitor"


def test_a_dead_monitor_is_a_failure_of_ours(own_box):
    box, processes = own_box

    def kill_monitor(_):
        os.kill(processes["python3"], signal.SIGKILL)
        return Reply()

    with pytest.raises(InfrastructureError, match="The box failed"):
        run(box, "read < /dev/tcp/a.test/9", respond=kill_monitor)
    assert printed(run(box, "echo a new monitor")) == "a new monitor"
    box.close()
    with pytest.raises(InfrastructureError, match="closed"):
        run(box, "true")
