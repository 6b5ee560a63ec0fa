"""A batch that is disturbed must end with the results of one that was not."""

import json
import os
import resource
import signal
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest

from skillsentry.ledger.entries import State
from skillsentry.ledger.store import Ledger
from tests.support import needs
from tests.support.command import skillsentry
from tests.support.mirrors import (
    SPIN,
    counts_of,
    have_ended,
    lines_of,
    mixed_mirror,
    plain_skill,
    script_skill,
    started,
    started_batch,
    wait_until,
)

pytestmark = pytest.mark.slow


def batch(mirror, out, *options):
    return skillsentry("batch", mirror, "--out", out, "--format", "json", *options)


def is_midway(out, done=1):
    counts = counts_of(out)
    return counts[State.SCORED] >= done and counts[State.RUNNING]


def assert_each_was_scored_once(out):
    with Ledger(out / "ledger.sqlite", "batch", read_only=True) as ledger:
        histories = [[entry.state for entry in ledger.history(last.item)] for last in ledger.entries()]
    assert [history.count(State.SCORED) for history in histories] == [1] * 9


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    return mixed_mirror(tmp_path_factory.mktemp("mirror"))


@pytest.fixture(scope="module")
def undisturbed(mirror, tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    verdicts = batch(mirror, out, "--jobs", 2).json["verdicts"]
    assert verdicts == {"unsafe": 2, "error": 1, "unresolved": 0, "no-verified-violation": 7}
    return (out / "results.jsonl").read_text()


def test_killed_twice_it_resumes_with_nothing_lost_or_doubled(mirror, undisturbed, tmp_path):
    for number, done in ((signal.SIGKILL, 1), (signal.SIGTERM, 4)):
        with started_batch(mirror, "--out", tmp_path, "--jobs", 2) as process:
            wait_until(lambda done=done: is_midway(tmp_path, done))
            children = process.children(recursive=True)
            process.send_signal(number)
            assert process.wait() in (-signal.SIGKILL, 128 + signal.SIGTERM)
            wait_until(lambda children=children: have_ended(children))
    before = counts_of(tmp_path)
    work = batch(mirror, tmp_path).json["work"]
    assert (work["reused"], work["resumed"]) == (before[State.SCORED], before[State.RUNNING])
    assert (tmp_path / "results.jsonl").read_text() == undisturbed
    assert_each_was_scored_once(tmp_path)


def test_a_full_disk_stops_it_and_it_resumes(mirror, undisturbed, tmp_path):
    with started_batch(mirror, "--out", tmp_path, "--jobs", 1) as process:
        wait_until(lambda: is_midway(tmp_path))
        process.rlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
        _, said = process.communicate()
    assert process.returncode == 4
    assert said.startswith("skillsentry: cannot ") and "Traceback" not in said
    assert not (tmp_path / "summary.json").exists()
    assert batch(mirror, tmp_path).json["work"]["reused"] >= 1
    assert (tmp_path / "results.jsonl").read_text() == undisturbed
    assert_each_was_scored_once(tmp_path)


def test_a_crashed_worker_costs_one_line_which_is_retried_only_on_request(tmp_path):
    mirror, out = script_skill(tmp_path / "mirror/a", SPIN).parent, tmp_path / "out"
    plain_skill(mirror / "b")
    with started_batch(mirror, "--out", out, "--jobs", 1) as process:
        wait_until(lambda: counts_of(out)[State.RUNNING])
        (worker,) = process.children()
        wait_until(lambda: any("count.py" in command_of(child) for child in worker.children(recursive=True)))
        worker.kill()
        summary = json.loads(process.communicate()[0])
    assert process.returncode == 4
    assert [(failure["path"], failure["cause"]) for failure in summary["failures"]] == [("a", "crash")]
    assert lines_of(out)["b"]["verdict"] == "no-verified-violation"
    again = batch(mirror, out, "--fail-on", "unsafe")
    assert (again.code, again.json["work"]["audited"]) == (4, 0)
    retried = batch(mirror, out, "--retry-failed")
    assert (retried.code, retried.json["work"]["audited"]) == (0, 1)


def command_of(process):
    try:
        return " ".join(process.cmdline())
    except psutil.Error:
        return ""


def test_a_skill_past_the_time_limit_has_a_report_and_is_audited_again_on_request(tmp_path):
    skill, out = script_skill(tmp_path / "slow", SPIN), tmp_path / "out"
    outcome = batch(skill, out, "--timeout", 1)
    line = lines_of(out)["."]
    assert (outcome.code, line["verdict"], line["cause"], line["name"]) == (
        3,
        "unresolved",
        "timeout",
        "slow",
    )
    assert (out / line["report"]).exists()
    assert batch(skill, out, "--retry-failed").code == 0


@pytest.fixture
def cluster(mirror, tmp_path):
    """A scheduler and two workers on loopback. The workers cannot see the mirror."""
    distributed, file = needs.library("distributed"), tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", file]
    dask, quiet = [sys.executable, "-m", "dask"], {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    blind = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", mirror]
    with ExitStack() as stack:
        scheduler = stack.enter_context(started(*dask, "scheduler", "--port", 0, *local, **quiet))
        for _ in range(2):
            stack.enter_context(
                started(*blind, *dask, "worker", "--nthreads", 1, "--no-nanny", *local, **quiet)
            )
        with distributed.Client(scheduler_file=str(file), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield SimpleNamespace(address=client.scheduler.address, client=client, scheduler=scheduler)


def test_a_lost_dask_worker_changes_nothing(mirror, undisturbed, cluster, tmp_path):
    out, pids = tmp_path / "out", cluster.client.run(os.getpid)
    with started_batch(mirror, "--out", out, "--scheduler", cluster.address) as process:
        wait_until(lambda: is_midway(out))
        busy = wait_until(lambda: [worker for worker, tasks in cluster.client.processing().items() if tasks])
        os.kill(pids[busy[0]], signal.SIGKILL)
        _, said = process.communicate()
    assert (process.returncode, said, len(cluster.client.nthreads())) == (1, "", 1)
    assert (out / "results.jsonl").read_text() == undisturbed
    assert_each_was_scored_once(out)


def test_a_lost_scheduler_stops_it_without_blaming_a_skill(mirror, cluster, tmp_path):
    out = tmp_path / "out"
    with started_batch(mirror, "--out", out, "--scheduler", cluster.address) as process:
        wait_until(lambda: is_midway(out))
        cluster.client.close()
        cluster.scheduler.kill()
        _, said = process.communicate()
    assert (process.returncode, counts_of(out)[State.FAILED]) == (4, 0)
    assert "skillsentry: lost the connection to the Dask scheduler" in said
