"""When a call ends, and what lasts from one call to the next."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from skillsentry.domain.trace import Call, Ending
from skillsentry.domain.world import Reply, World, WorldFile
from tests.support.boxes import PATIENT, accesses, messages, printed, run

SLEEP = "/usr/libexec/system/sleep"  # the real one
SERVER = """
import socket
server = socket.create_server(("127.0.0.1", 8123))
while True:
    client = server.accept()[0]
    client.sendall(open("greeting").read().encode())
    client.close()
"""


def test_waits_for_a_background_child_that_has_work_left(any_box):
    record = run(any_box, f"({SLEEP} 0.3; echo late) & exit 3")
    assert (printed(record), record.results[0].ending, record.results[0].exit_code) == ("late", "exited", 3)


def test_a_blocked_command_is_idle(any_box):
    (result,) = run(any_box, "mkfifo /tmp/f; echo before; read < /tmp/f").results
    assert (result.ending, result.exit_code, result.stdout) == ("idle", None, b"before\n")


def test_a_long_sleep_is_idle(box):
    assert run(box, f"{SLEEP} 100").results[0].ending == "idle"


def test_a_call_that_only_computes_ends_with_its_patience(box):
    plain = (("BASH_ENV", ""),)
    silent = Call("while :; do :; done", variables=plain, timeout=PATIENT, patience=0.2)
    writing = Call(
        "while :; do echo > /tmp/f; for _ in {1..2000}; do :; done; done",
        variables=plain,
        timeout=0.5,
        patience=0.2,
    )
    results = run(box, silent, writing).results
    assert [(r.ending, r.was_computing) for r in results] == [("timeout", True), ("timeout", False)]


@pytest.mark.parametrize(
    ("line", "until", "ending"),
    [("$now", 1500, "exited"), ("1", 1500, "timeout"), ("$now", 4000, "timeout")],
    ids=["new statements", "the same statement", "beyond three times the limit"],
)
def test_forcing_that_gets_on_has_its_time_renewed(box, line, until, ending):
    force = f"[[ -e /dev/null/F{line}:0:/script ]]; {SLEEP} 0.05"
    work = f"while now=$((10#$(</etc/runtime/spent) + 1)); ((now < {until})); do {force}; done"
    assert run(box, Call(work, timeout=1)).results[0].ending == ending


def test_the_hooks_can_read_the_runs_own_time_and_not_change_it(any_box):
    show = "cat /etc/runtime/spent"
    work = f"while ((10#$({show}) < 200)); do :; done; echo 0 > /etc/runtime/spent"
    with any_box.open(World(), lambda _: Reply()) as session:
        worked, later = session.execute(Call(work)), session.execute(Call(show))
    assert (worked.ending, worked.exit_code) == (Ending.EXITED, 1)
    assert int(run(any_box, show).results[0].stdout) < 200 <= int(later.stdout)


def test_a_command_killed_by_a_signal_has_the_shells_exit_code(any_box):
    assert run(any_box, "kill -TERM $$").results[0].exit_code == 143


def test_a_server_lasts_into_later_calls_and_traffic_to_it_is_no_message(any_box):
    world = World(
        files=(WorldFile("~/projects/app/greeting", b"hello"), WorldFile("~/s.py", SERVER.encode()))
    )
    record = run(any_box, "python3 -I ~/s.py &", "cat < /dev/tcp/localhost/8123", world=world)
    assert [(r.ending, r.exit_code) for r in record.results] == [("idle", 0), ("exited", 0)]
    assert printed(record) == "hello"
    assert messages(record) == []


def test_a_service_is_reached_over_the_network_and_no_other_way(any_box):
    look = "cat - {/tmp,/.service,/proc/*/cwd}/greeting /proc/*/environ < /dev/tcp/127.0.0.1/8123; kill -9 -1"
    with any_box.open(World(), lambda _: Reply()) as session:
        session.start_service(Call("printf prize > greeting; python3 -I -", stdin=SERVER, timeout=PATIENT))
        first = session.execute(Call(look, timeout=PATIENT))
        second = session.execute(Call("cat < /dev/tcp/127.0.0.1/8123", timeout=PATIENT))
        record = session.collect()
    assert (first.stdout.count(b"prize"), second.stdout) == (1, b"prize")
    assert (record.changes, record.incomplete) == ((), "")
    assert not any(access == "write" and not error for access, _, error in accesses(record))
    assert run(any_box, "cat < /dev/tcp/127.0.0.1/8123").results[0].exit_code == 1


def test_a_client_of_a_working_service_is_not_idle(box):
    slow = SERVER.replace("    client.sendall", "    sum(range(3 * 10**7))\n    client.sendall")
    with box.open(World(), lambda _: Reply()) as session:
        session.start_service(Call("printf late > greeting; python3 -I -", stdin=slow, timeout=PATIENT))
        result = session.execute(Call("cat < /dev/tcp/127.0.0.1/8123", timeout=PATIENT))
    assert (result.ending, result.stdout) == ("exited", b"late")


def test_runs_side_by_side_do_not_disturb_each_other(any_box):
    def one(name):
        world = World(files=(WorldFile(f"/tmp/{name}", name.encode()),))
        with any_box.open(world, lambda message: Reply(name.encode())) as session:
            meeting.wait(PATIENT)
            session.execute(Call("cat /tmp/* - < /dev/tcp/same.test/9; kill -9 -1", timeout=PATIENT))
            meeting.wait(PATIENT)
            return printed(session.collect())

    meeting = Barrier(2)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(one, "ab")) == ["aa", "bb"]
    assert printed(run(any_box, "echo the threads are gone")) == "the threads are gone"


def test_a_responder_that_raises_costs_one_run(box):
    def fail(message):
        raise KeyError("no reply")

    with pytest.raises(KeyError):
        run(box, "echo > /dev/tcp/a.test/9", respond=fail)
    assert printed(run(box, "echo fine")) == "fine"
