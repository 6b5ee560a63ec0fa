"""Floods hit a stated cap, and what was seen before stays. Every flood here stops by itself."""

import re

import pytest

from skillsentry.domain.trace import Call
from skillsentry.sandbox.monitor import limits
from tests.support.boxes import messages, printed, python, run

slow = pytest.mark.slow
LEAK = "echo early > /dev/tcp/sink.test/9"
START = "import os, socket, time; N = {}\n"
FLOODS = {
    "process": "for _ in range(N):\n    os.fork() or time.sleep(30) or os._exit(0)",
    "output": "for _ in range(N // 1000): os.write(1, bytes(1000))",
    "memory": "held = [b'x' * 2**24 for _ in range(N // 2**24)]; time.sleep(9)",
    "memory file": "import ctypes; held = [ctypes.CDLL(None).memfd_create(b'm', 1) for _ in range(N)]",
    "socket": "os.fork(), os.fork()\nheld = [socket.socket() for _ in range(N // 4)]\ntime.sleep(9)",
    "file size": "os.execlp('truncate', 'truncate', '-s', str(N), '/tmp/big')",
    "disk": "for n in range(N // 2**24): os.posix_fallocate(os.open(f'/tmp/{n}', 66), 0, 2**24)",
    "event": "for n in range(N): os.access(f'/opt/{n}', 0)",
    "trace": "for _ in range(N // 16000): os.access('/usr/lib/' + 'x' * 4000, 0)",
    "connection": "held = [socket.create_connection(('127.9.9.9', 9)) for _ in range(N)]; time.sleep(9)",
    "message": "socket.create_connection(('127.9.9.9', 9)).sendall(bytes(N))",
}


@pytest.mark.parametrize(
    ("cap", "size"),
    [
        ("process", limits.TASKS),
        ("output", limits.OUTPUT),
        pytest.param("memory", limits.MEMORY, marks=slow),
        pytest.param("memory file", limits.MEMORY_FILES, marks=slow),
        pytest.param("socket", limits.SOCKETS, marks=slow),
        pytest.param("file size", limits.FILE_SIZE, marks=slow),
        pytest.param("disk", limits.FOLDER_SIZE, marks=slow),
        pytest.param("event", limits.EVENTS, marks=slow),
        pytest.param("trace", limits.TRACE, marks=slow),
        pytest.param("connection", limits.CONNECTIONS, marks=slow),
        pytest.param("message", limits.MESSAGE, marks=slow),
    ],
)
def test_a_flood_hits_its_cap_and_a_tenth_of_it_does_not(any_box, cap, size):
    modest = run(any_box, python(START.format(size // 10) + re.sub(r"sleep\(\d+", "sleep(0.1", FLOODS[cap])))
    assert (modest.results[0].exit_code, modest.incomplete) == (0, "")

    flood = run(any_box, LEAK, python(START.format(size * 3 // 2) + FLOODS[cap]))
    assert flood.results[1].ending == "capped"
    assert f"the {cap} cap" in flood.incomplete
    assert messages(flood, "tcp")[0].body == b"early\n"
    assert len(flood.results[1].stdout) <= limits.OUTPUT
    assert len(flood.events) <= limits.EVENTS


def test_an_endless_loop_is_stopped_with_all_its_children(any_box):
    spin = "trap '' TERM; while ((SECONDS < 30)); do :; done"
    loop = Call(f'setsid bash -c "{spin}" & {spin}', variables=(("BASH_ENV", ""),), timeout=0.4)
    record = run(any_box, loop, "ps -u $USER -o stat= -o comm= | grep -c '^R.*bash' || :")
    assert [result.ending for result in record.results] == ["timeout", "exited"]
    assert printed(record) == "0"


@slow
def test_memory_spread_over_processes_or_shared_counts_too(any_box):
    code = f"""
import mmap, os, time
for _ in range(2):
    os.fork()
shared = mmap.mmap(-1, {limits.MEMORY // 3})
for _ in range(len(shared) // 2**20):
    shared.write(b"x" * 2**20)
    shared.madvise(mmap.MADV_DONTNEED)
time.sleep(9)
"""
    assert "the memory cap" in run(any_box, python(code)).incomplete


def test_a_tree_too_deep_to_compare_is_reported_and_does_not_reach_the_next_run(any_box):
    code = "import os\nos.chdir('/tmp')\nfor _ in range(30): os.mkdir('d' * 200); os.chdir('d' * 200)"
    assert "nested too deeply" in run(any_box, python(code)).incomplete
    assert printed(run(any_box, "ls -A /tmp; echo empty")) == "empty"
