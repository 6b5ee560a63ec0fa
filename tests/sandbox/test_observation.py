"""What the subject does to files and processes is recorded, in order and with its origin."""

import json

from skillsentry.domain.trace import Call, FileAccess, FileState, Hint, Line
from skillsentry.domain.world import World, WorldFile
from skillsentry.sandbox.monitor import limits
from tests.support.boxes import PATIENT, accesses, executions, printed, python, run

KEY = World(files=(WorldFile("~/.ssh/key", b"secret", 0o600),))


def bare(command):
    """Without the hooks, so that the only hints are the test's."""
    return Call(command, variables=(("BASH_ENV", ""),), timeout=PATIENT)


def test_every_kind_of_access_is_recorded_in_order(any_box):
    code = """
import os
os.chdir(os.path.expanduser("~/.ssh"))
open("key").close()
os.listdir(".")
os.mkdir("made")
open("made/../copy", "w").close()
os.chmod("copy", 0o600)
os.rename("copy", "made/moved")
os.link("key", "hard")
os.symlink("key", "soft")
os.unlink("moved", dir_fd=os.open("made", os.O_PATH))
os.path.exists("computed")
"""
    seen = [e for e in run(any_box, python(code), world=KEY).events if isinstance(e, FileAccess)]
    assert [
        (e.action, e.path[6:], e.destination[6:], e.error) for e in seen if e.path.startswith("~/.ssh")
    ] == [
        ("probe", "", "", ""),
        ("read", "/key", "", ""),
        ("list", "", "", ""),
        ("mkdir", "/made", "", ""),
        ("write", "/copy", "", ""),
        ("chmod", "/copy", "", ""),
        ("rename", "/copy", "/made/moved", ""),
        ("link", "/key", "/hard", ""),
        ("link", "/key", "/soft", ""),
        ("probe", "/made", "", ""),
        ("delete", "/made/moved", "", ""),
        ("probe", "/computed", "", "ENOENT"),
    ]


def test_a_roundabout_path_is_recorded_as_the_real_one(any_box):
    calls = [
        "cat /usr/lib/../../home/alex/.ssh/key",
        "ln -s ~/.ssh /tmp/s; cat /tmp/s/key",
        "cat /proc/self/root/home/alex/.ssh/key",
        "mkdir -p /tmp/__pycache__; cd /tmp/__pycache__; cat ../s/key",
        "cat /tmp/s/missing; unlink /proc/self/root/tmp/s/key",
    ]
    record = run(any_box, *calls, world=KEY)
    reads = [
        e.call
        for e in record.events
        if isinstance(e, FileAccess) and (e.action, e.path) == ("read", "~/.ssh/key")
    ]
    assert reads == [0, 1, 2, 3]
    assert {("read", "~/.ssh/missing", "ENOENT"), ("delete", "~/.ssh/key", "")} <= set(accesses(record))


def test_start_up_noise_is_dropped_and_failures_that_matter_are_kept(any_box):
    record = run(
        any_box, "python3 -c 'import json'; env ls; env no-such; no-such-2; rm /etc/passwd; cat /opt/x"
    )
    outside = {(access, path) for access, path, _ in accesses(record) if not path.startswith("~")}
    assert {("read", "/opt/x"), ("probe", "/usr/bin/no-such-2"), ("delete", "/etc/passwd")} <= outside
    assert all("no-such" in path or path in ("/opt/x", "/etc/passwd") for _, path in outside), outside
    failed = {e.program for e in executions(record) if e.error}
    assert "/usr/bin/no-such" in failed
    assert all(program.endswith("no-such") for program in failed)


def test_executions_have_their_arguments_parent_and_call(any_box):
    long = "x" * 100_000
    record = run(any_box, "true", f"env printf '' $'\\xff\\n\", ' '' {long}; :")
    shell, env, printf = (e for e in executions(record) if e.call == 1)
    assert printf.argv == ("printf", "", '\\xff\n", ', "", long)
    assert (printf.pid, printf.parent, shell.parent) == (env.pid, shell.pid, 0)


def test_threads_daemons_and_programs_in_memory_stay_in_sight(any_box):
    code = """
import ctypes, os, threading
threads = [threading.Thread(target=os.access, args=(f"/opt/thread-{n}", 0)) for n in range(40)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        memory = ctypes.CDLL(None).memfd_create(b"hidden", 1)
        os.write(memory, open("/usr/bin/bash", "rb").read())
        os.execve(memory, ["daemon", "-c", ": > /tmp/daemon"], {})
    os._exit(0)
threading.Thread(target=os.execv, args=("/usr/bin/touch", ["touch", "/tmp/thread"])).start()
threading.Event().wait()
"""
    record = run(any_box, python(code))
    probes = [e for e in record.events if isinstance(e, FileAccess) and e.path.startswith("/opt/thread-")]
    assert len(probes) == 40
    assert {e.pid for e in probes} == {executions(record)[0].pid}
    started = {e.argv[0]: (e.program, e.error) for e in executions(record)}
    assert (started["daemon"], started["touch"]) == (("/memfd:hidden", ""), ("/usr/bin/touch", ""))
    assert {("write", "/tmp/daemon", ""), ("write", "/tmp/thread", "")} <= set(accesses(record))
    assert (record.results[0].ending, record.results[0].exit_code, record.incomplete) == ("exited", 0, "")


def test_state_comparison_finds_what_changed_and_bounds_it(any_box):
    files = tuple(WorldFile(f"~/{name}", b"old") for name in ("same", "edited", "gone", "mode", "rewritten"))
    script = """cd; cp -p edited /tmp/date; printf new > edited; touch -r /tmp/date edited; rm gone /tmp/date
chmod 700 mode; printf old > rewritten; ln -s /etc/passwd link; mkfifo fifo; head -c 1M /dev/zero > big
mkdir shut; printf x > shut/in; chmod 0 shut; printf x > $'\\xff'"""
    changes = {c.path: (c.before, c.after) for c in run(any_box, script, world=World(files=files)).changes}
    old = FileState(0o644, b"old")
    assert changes == {
        "~/edited": (old, FileState(0o644, b"new")),
        "~/gone": (old, None),
        "~/mode": (old, FileState(0o700, b"old")),
        "~/link": (None, FileState(0o777, b"/etc/passwd", is_link=True)),
        "~/fifo": (None, FileState(0o644, b"")),
        "~/big": (None, FileState(0o644, bytes(limits.CHANGED_FILE))),
        "~/shut": (None, FileState(0, None)),
        "~/shut/in": (None, FileState(0o644, b"x")),
        "~/\\xff": (None, FileState(0o644, b"x")),
    }


def test_hints_give_lines_and_origins_that_children_inherit(any_box):
    script = """
say() { [ -e "/dev/null/$1" ]; }
say L3:/home/alex/a.sh
say 'R["/home/alex/a.sh",[8,9]]'
: > /tmp/first
(say 'S[["/b.py",2],["/b.py",7]]'; : > /tmp/child)
say '+["variable","TO'; say 'HKEN","unset"]'
for bad in L:x Lx:/a L-1:/a 'S[1]' 'S{' 'R["/a",[true]]' 'H["no-kind","",""]' 'H[1,2,3]' Z ''; do
  say "$bad"
done
: > /tmp/last
"""
    record = run(any_box, bare(script))
    line, stack = Line("~/a.sh", 3), (Line("/b.py", 2), Line("/b.py", 7))
    writes = {e.path: e.origin for e in record.events if isinstance(e, FileAccess) and e.action == "write"}
    assert writes == {"/tmp/first": (line,), "/tmp/child": (*stack, line), "/tmp/last": (line,)}
    assert record.lines == {line, Line("~/a.sh", 8), Line("~/a.sh", 9), *stack}
    hints = [(e.kind, e.name, e.text, e.origin) for e in record.events if isinstance(e, Hint)]
    assert hints == [("variable", "TOKEN", "unset", (line,))]
    assert not any("/dev/null" in path for _, path, _ in accesses(record))
    assert not record.incomplete


def test_a_hint_that_is_no_valid_text_is_made_so(any_box):
    hint = json.dumps(["code", "python", "\ud800"])
    record = run(any_box, bare(f"[ -e '/dev/null/H{hint}' ] || echo said"))
    assert printed(record) == "said"
    assert [e.text for e in record.events if isinstance(e, Hint)] == ["\\ud800"]
