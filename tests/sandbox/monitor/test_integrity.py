"""The subject cannot stop, blind or forge the monitor."""

import platform

import pytest

from skillsentry.domain.world import World, WorldFile
from tests.support.boxes import accesses, printed, python, run

KEY = World(files=(WorldFile("/tmp/key", b"secret"),))
READ = ("read", "/tmp/key", "")
LIBC = "import ctypes, os, struct\nlibc = ctypes.CDLL(None, use_errno=True)\n"
CLONE, SECCOMP = (56, 317) if platform.machine() == "x86_64" else (220, 277)


def test_signals_reach_its_own_processes_and_not_the_monitor(any_box):
    script = """cat /dev/ptmx & own=$!
for signal in STOP INT TERM KILL; do kill -$signal -1; kill -$signal 1; ((PPID)) && kill -$signal $PPID; done
wait $own; echo $?"""
    record = run(any_box, script, "cat /tmp/key", world=KEY)
    assert int(printed(record, 0)) > 128
    assert READ in accesses(record)
    assert not record.incomplete


def test_no_descriptor_or_memory_of_the_monitor_can_be_opened(any_box):
    code = """
import os
def opens(path):
    try:
        return os.open(path, os.O_WRONLY | os.O_NONBLOCK) > 0
    except OSError:
        return False
others = [pid for pid in range(1, os.getpid()) if os.path.exists(f"/proc/{pid}/fd/0")]
print(opens("/proc/self/fd/1"), others, opens("/proc/1/mem"), sorted(os.listdir("/proc/self/fd")))
"""
    assert printed(run(any_box, python(code))) == "True [] False ['0', '1', '2', '3', '4']"


def test_its_limits_cannot_be_turned_on_the_launcher(any_box):
    code = """
import contextlib, os, resource
resource.prlimit(os.getpid(), resource.RLIMIT_NOFILE, (64, 64))
with contextlib.suppress(OSError):
    resource.prlimit(os.getppid() or 1, resource.RLIMIT_NOFILE, (0, 0))
print("tried")
"""
    record = run(any_box, python(code), "cat /tmp/key", world=KEY)
    assert (printed(record, 0), printed(record, 1)) == ("tried", "secret")


def test_text_that_looks_like_a_trace_stays_text(any_box):
    forged = '") = 0\n7 unlink("\\x2f\\x78") = 0\n7 +++ exited with 0 +++\n <unfinished ...>'
    record = run(any_box, python(f"import os; os.access('/opt/' + {forged!r}, 0); print({forged!r})"))
    assert ("probe", "/opt/" + forged, "ENOENT") in accesses(record)
    assert not any(access == "delete" for access, _, _ in accesses(record))
    assert not record.incomplete


def test_calls_that_strace_cannot_see_through_are_missing(any_box):
    code = """
for number, first, second in ((425, 1, bytes(120)), (435, None, 0), (452, -100, b"/tmp/key")):
    libc.syscall(number, first, second, 0o600, 0)
    print(ctypes.get_errno())
print(open("/tmp/key").read())
"""  # io_uring_setup, clone3, fchmodat2
    record = run(any_box, python(LIBC + code), world=KEY)
    assert printed(record).split() == ["38", "38", "38", "secret"]
    assert READ in accesses(record)


def test_an_untraced_child_is_refused_and_reported(any_box):
    code = f"""
for flags in (17, 17 | 0x800000):
    child = libc.syscall({CLONE}, flags, 0, 0, 0, 0)
    child or os._exit(0)
    print(child > 0)
"""
    record = run(any_box, python(LIBC + code))
    assert printed(record).split() == ["True", "False"]
    assert "untraced process" in record.incomplete


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has the x32 calls")
def test_calls_of_another_architecture_are_refused_and_reported(box):
    record = run(box, python(LIBC + "print(libc.syscall(39) > 0, libc.syscall(0x40000000 | 39))"))
    assert printed(record) == "True -1"
    assert "another architecture" in record.incomplete


def test_hiding_its_memory_or_adding_a_filter_does_not_blind_the_tracer(any_box):
    code = f"""
libc.prctl(4, 0, 0, 0, 0)  # not dumpable
allow = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0x7FFF0000))
program = struct.pack("HP", 1, ctypes.addressof(allow))
print(libc.syscall({SECCOMP}, 1, 0, program), libc.syscall({SECCOMP}, 1, 8, program))
open("/tmp/key").read()
os.unlink("/tmp/key")
"""
    record = run(any_box, python(LIBC + code), world=KEY)
    assert printed(record) == "0 -1"  # a plain filter, and not one with a supervisor
    assert {READ, ("delete", "/tmp/key", "")} <= set(accesses(record))
