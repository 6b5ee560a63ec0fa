"""Choosing a box, checking it, and explaining why there is none."""

import os
import socket
from contextlib import contextmanager
from dataclasses import replace

import pytest

from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.domain.world import WorldFile
from skillsentry.sandbox import remedies, selfcheck
from skillsentry.sandbox.backends.bubblewrap import backend
from skillsentry.sandbox.diagnosis import diagnose
from skillsentry.sandbox.select import BoxOptions, open_box


@pytest.mark.parametrize("options", [BoxOptions("podman"), BoxOptions("bubblewrap", image="x")])
def test_impossible_options_are_bad_input(options):
    with pytest.raises(InputError):
        open_box(options)


def test_with_no_box_both_causes_and_remedies_are_given(monkeypatch, tmp_path):
    monkeypatch.setattr(backend, "_SEAL", ["--no-such-option", *backend._SEAL])
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none")
    with pytest.raises(InfrastructureError, match=r"Unknown option.*No Docker engine") as caught:
        open_box(BoxOptions())
    assert caught.value.remedy == f"{remedies.DOCTOR} {remedies.DOCKER_ENGINE}"
    assert [(c.backend, c.ok, c.remedy) for c in diagnose(BoxOptions())] == [
        ("bubblewrap", False, remedies.DOCTOR),
        ("docker", False, remedies.DOCKER_ENGINE),
    ]


@pytest.mark.skipif(os.geteuid() == 0, reason="root may use any socket")
def test_a_forbidden_docker_socket_is_explained(monkeypatch, tmp_path_factory):
    path = tmp_path_factory.mktemp("d") / "s"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        path.chmod(0)
        monkeypatch.setenv("DOCKER_HOST", f"unix://{path}")
        assert [check.remedy for check in diagnose(BoxOptions("docker"))] == [remedies.DOCKER_SOCKET]


@pytest.mark.parametrize(
    ("file", "content", "advice"),
    [
        ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1", "AppArmor"),
        ("proc/sys/user/max_user_namespaces", "0", "sysctl user.max_user_namespaces="),
        (".dockerenv", "", "itself a container"),
    ],
)
def test_the_usual_causes_are_told_apart(tmp_path, file, content, advice):
    complaint = "bwrap: setting up uid map: Permission denied"
    assert advice not in remedies.for_bubblewrap(complaint, tmp_path)
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(content + "\n")
    assert advice in remedies.for_bubblewrap(complaint, tmp_path)


def test_what_bubblewrap_complains_of_is_passed_on(monkeypatch):
    monkeypatch.setattr(backend, "_SEAL", ["--no-such-option\x1b[2J", *backend._SEAL])
    with pytest.raises(InfrastructureError, match=r"Unknown option --no-such-option \[2J"):
        open_box(BoxOptions("bubblewrap"))


class Faulty:
    """A real box, with one fault added on the way in or out."""

    def __init__(self, box, fault):
        self._box, self._fault = box, fault

    @contextmanager
    def open(self, world, respond):
        if self._fault == "host's files":
            world = replace(world, files=(*world.files, WorldFile("/host", b"")))
        with self._box.open(world, respond) as self._session:
            yield self

    def execute(self, call):
        return self._session.execute(replace(call, variables=(*call.variables, ("HOST_FILE", "/host"))))

    def collect(self):
        record = self._session.collect()
        return replace(record, events=()) if self._fault == "went unseen" else record


@pytest.mark.parametrize("fault", ["host's files", "went unseen"])
def test_the_self_check_refuses_a_faulty_box(box, fault):
    selfcheck.quick(Faulty(box, None))
    with pytest.raises(InfrastructureError, match=fault):
        selfcheck.quick(Faulty(box, fault))


@pytest.mark.slow
def test_the_long_self_check_passes(any_box):
    checks = diagnose(BoxOptions(any_box.runtime.backend))
    assert [check for check in checks if not check.ok] == []
    assert {"Seal", "Python", "Process cap", "Memory cap", "Programs"} <= {check.name for check in checks}
