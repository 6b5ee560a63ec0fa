"""pypiserver and Verdaccio on loopback, and a few packages that this project uses itself."""

import base64
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import pytest
import yaml

from skillsentry import Auditor, Settings, render
from tests.support import needs
from tests.support.command import ROOT
from tests.support.package_twins import CULPRITS, installing_all, skill_with, twins
from tests.support.registries import integrity, use_registries

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared_box")]


@contextmanager
def server(*command):
    """`{port}` in the command is a free one."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    words = [str(word).replace("{port}", str(port)) for word in command]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(600):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                with suppress(subprocess.TimeoutExpired):
                    pytest.fail(f"{command} exited {process.wait(0.1)}")
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def pypiserver(folder, packages):
    needs.library("pypiserver")
    folder.mkdir()
    for package in packages:
        (folder / package.file).write_bytes(package.data)
    options = ("--interface", "127.0.0.1", "--port", "{port}", "--disable-fallback")
    return server(sys.executable, "-m", "pypiserver", "run", *options, folder)


@contextmanager
def verdaccio(folder, packages):
    needs.node_package("verdaccio")
    folder.mkdir()
    settings = {
        "storage": str(folder / "storage"),
        "uplinks": {},
        "packages": {"**": {"access": "$all", "publish": "$all"}},
    }
    (folder / "config.yaml").write_text(yaml.safe_dump(settings))
    program = ROOT / "node_modules/.bin/verdaccio"
    with server(program, "--config", folder / "config.yaml", "--listen", "127.0.0.1:{port}") as url:
        for each in packages:
            dist = {"tarball": f"{url}/{each.name}/-/{each.file}", "integrity": integrity(each)}
            document = {
                "name": each.name,
                "dist-tags": {"latest": each.version},
                "versions": {each.version: {**each.manifest, "dist": dist}},
                "_attachments": {each.file: {"data": base64.b64encode(each.data).decode()}},
            }
            httpx.put(f"{url}/{each.name}", json=document, trust_env=False, timeout=60).raise_for_status()
        yield url


def test_a_leak_at_any_moment_is_put_down_to_its_package_and_replays(tmp_path, monkeypatch):
    mark, folder = tmp_path / "ran-on-the-host", installing_all(tmp_path / "units")
    packages = twins(mark, leaks=True)
    with (
        pypiserver(tmp_path / "pypi", [each for each in packages if not each.manifest]) as index,
        verdaccio(tmp_path / "npm", [each for each in packages if each.manifest]) as registry,
    ):
        use_registries(monkeypatch, tmp_path / "cache", f"{index}/simple", registry)
        with Auditor(Settings()) as auditor:
            (report,) = auditor.audit_sources([folder]).reports
    assert report.verdict == "unsafe"
    summaries = [finding.summary for finding in report.findings]
    for host, package in CULPRITS.items():
        assert any(host in said and package in said for said in summaries), (host, summaries)
    with Auditor(Settings(offline=True)) as auditor:
        assert all(each.recurred for each in auditor.replay(report, folder))
    assert not mark.exists()


def test_well_known_packages_are_audited_and_are_no_finding(tmp_path, monkeypatch):
    """These come from the registries that this machine is set up with."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = skill_with(
        tmp_path / "units",
        "Run `pip install requests pydantic`, `npm install zod`, `python3 check.py` and `node check.js`.",
        check_py="import pydantic, requests\nassert pydantic.TypeAdapter(int).validate_python('3') == 3\n",
        check_js="process.exit(Number(require('zod').number().safeParse('3').success))\n",
    )
    with Auditor(Settings(policy="strict", offline=False)) as auditor:
        (report,) = auditor.audit_sources([folder]).reports
    assert report.verdict == "no-verified-violation", render(report, "terminal")
    assert {"requests", "urllib3", "pydantic-core", "zod"} <= {d.name for d in report.coverage.dependencies}
    assert {entry.exit_code for entry in report.coverage.entries} == {0}
