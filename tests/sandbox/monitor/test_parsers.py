"""Properties of the parsers that face the subject. FUZZ=50000 runs that many random examples of each."""

import contextlib
import io
import json
import os
import posixpath
import socket
import struct

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skillsentry.domain.world import World
from skillsentry.sandbox import records
from skillsentry.sandbox.monitor import dns, limits, wire
from skillsentry.sandbox.monitor.conversation import Conversation
from skillsentry.sandbox.monitor.noise import Noise
from skillsentry.sandbox.monitor.observer import Observer
from skillsentry.sandbox.monitor.run_log import RunLog

FUZZ = int(os.environ.get("FUZZ", 0))
examples = settings(
    max_examples=FUZZ or 50,
    derandomize=not FUZZ,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)

names = st.binary(min_size=1, max_size=12).filter(lambda n: not {0, 47} & set(n) and n not in (b".", b".."))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6) | st.just("/a"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("$ab"), inner),
    max_leaves=10,
)


def hexed(data):
    return "".join(f"\\x{byte:02x}" for byte in data)


def shown(data):
    return data.decode(errors="backslashreplace")


SAMPLE = [
    '3 openat(AT_FDCWD<{0}>, "{0}", O_RDWR|O_CREAT, 0666) = 3<{0}>',
    '3 renameat2(4<{0}>, "{0}", AT_FDCWD<{0}>, "{0}", RENAME_NOREPLACE) = -1 EEXIST (File exists)',
    "3 clone(child_stack=NULL, flags=CLONE_CHILD_SETTID|SIGCHLD <unfinished ...>",
    '4 execve("{0}", ["{0}", "{0}"], 0x7ffd /* 3 vars */ <pid changed to 3 ...>',
    "3 <... clone resumed>, child_tidptr=0x7f) = 2 /* 4 in strace's PID NS */",
    "3 +++ superseded by execve in pid 4 +++",
    '3 symlinkat("{0}", AT_FDCWD<{0}>, "{0}") = 0',
    "3 dup2(5<{0}>, 0<{0}>) = 0<{0}>",
    "3 fchdir(5<{0}>) = 0",
    "3 --- SIGPIPE {{si_signo=SIGPIPE, si_code=SI_USER}} ---",
    "3 +++ killed by SIGRT_2 (core dumped) +++",
]


def observe(lines):
    """Feeds these lines after the start of a call whose shell is process 3."""
    observer, record = Observer(nested_pids=False), RunLog()
    observer.begin(record, Noise("/nowhere", (), ()), {})
    observer.expect_call(0, "/tmp")
    for line in ["2 vfork() = 3", f'3 execve("{hexed(b"/bash")}", [], 0x1 /* 0 vars */) = 0', *lines]:
        observer.feed(line)
    observer.adopt_strays()
    del record.events[0]
    return record


def on_the_host(record):
    sent = {"events": record.events, "origins": list(record.origins), "lines": list(record.lines)}
    frame = wire.pack(sent | {"changes": [], "statements": [], "gaps": record.gaps})
    return records.run(World(), [], wire.unpack(io.BytesIO(frame).read))


@examples
@given(st.lists(st.lists(names, max_size=3), min_size=1, max_size=5), st.randoms(use_true_random=False))
def test_any_name_survives_any_interleaving_of_threads(paths, random):
    paths = [b"/".join([b"/data", *parts]) for parts in paths]
    queues = [
        [
            f'{tid} unlinkat(AT_FDCWD<{hexed(b"/")}>, "{hexed(path)}", 0 <unfinished ...>',
            f"{tid} <... unlinkat resumed>) = 0",
        ]
        for tid, path in enumerate(paths, 10)
    ]
    queues.append([f"3 clone(flags=CLONE_VM|CLONE_THREAD) = {tid}" for tid in range(10, 10 + len(paths))])
    lines = []
    while queues := [queue for queue in queues if queue]:
        lines.append(random.choice(queues).pop(0))
    run = on_the_host(observe(lines))
    assert sorted((e.pid, e.path) for e in run.events) == sorted((3, shown(path)) for path in paths)
    assert not run.incomplete


@examples
@given(st.lists(st.binary(max_size=20), max_size=6))
def test_any_arguments_survive(argv):
    listed = ", ".join(f'"{hexed(word)}"' for word in argv)
    (event,) = on_the_host(observe([f'3 execve("{hexed(b"/x")}", [{listed}], 0x7f /* 9 vars */) = 0'])).events
    assert event.argv == tuple(map(shown, argv))


@examples
@given(
    st.lists(st.sampled_from(["usr", "lib", "share", "..", ".", "", "data", "etc", "ld.so.x"]), max_size=7)
)
def test_no_spelling_of_a_path_passes_for_noise(parts):
    path = "/usr/lib/" + "/".join([*parts, "data", "key"])
    real = posixpath.normpath(path)
    lines = [
        f'3 access("{hexed(path.encode())}", F_OK) = -1 ENOENT (No such file or directory)',
        f'3 openat(AT_FDCWD, "{hexed(path.encode())}", O_RDONLY) = 3<{hexed(real.encode())}>',
    ]
    if real.startswith("/data/"):
        assert [event.path for event in on_the_host(observe(lines)).events] == [real, real]
    elif real.startswith("/usr/lib/"):
        assert observe(lines).events == []


@examples
@given(
    st.lists(
        st.tuples(
            st.sampled_from(SAMPLE),
            st.integers(0, 90),
            st.integers(0, 30),
            st.text('\\x2f"<>(), =-?.+3a\xb2', max_size=4),
        )
    )
)
def test_a_damaged_trace_never_crashes_the_monitor_or_the_host(damage):
    lines = [(line.format(hexed(b"/a")), at, length, filler) for line, at, length, filler in damage]
    on_the_host(observe([line[:at] + filler + line[at + length :] for line, at, length, filler in lines]))


@pytest.mark.parametrize(
    "line", ["", "nonsense", "3 openat(", '3 unlink("\\x2") = 0', '3 rename("") = 0', "3 <x"]
)
def test_a_line_that_cannot_be_read_makes_the_run_incomplete(line):
    assert observe([text.format(hexed(b"/a")) for text in SAMPLE[:5]]).gaps == []
    assert "could not be read" in on_the_host(observe([line])).incomplete


@examples
@given(st.sampled_from("LSRH+"), values.map(json.dumps) | st.text(max_size=20))
def test_no_hint_spoils_a_run(letter, body):
    path = f"/dev/null/{letter}{body}".encode(errors="replace")
    run = on_the_host(observe([f'3 access("{hexed(path)}", F_OK) = -1 ENOTDIR (Not a directory)']))
    assert not run.incomplete
    assert all(line.number > 0 and line.path.startswith(("/", "~")) for line in run.lines)


@examples
@given(values, st.binary(max_size=9))
def test_the_host_refuses_any_frame_that_is_no_record(value, blob):
    text = json.dumps(dict.fromkeys(("events", "origins", "lines", "changes", "gaps"), value)).encode()
    frame = struct.pack("!BII", wire.VERSION, len(text), len(blob)) + text + blob
    with contextlib.suppress(wire.WireError, *records.MALFORMED):
        run = records.run(World(), [], wire.unpack(io.BytesIO(frame).read))
        assert not run.events


@pytest.mark.parametrize(
    ("text", "claimed"),
    [(b'[{"$":[0,4]},{"$":[0,4]}]', 4), (b"[]", limits.FRAME), (b"[" * 100_000, 4)],
    ids="abc",
)
def test_a_small_frame_cannot_fill_the_hosts_memory(text, claimed):
    frame = io.BytesIO(struct.pack("!BII", wire.VERSION, len(text), claimed) + text + b"data")
    with pytest.raises(wire.WireError, match="malformed"):
        wire.unpack(frame.read)


@examples
@given(st.lists(st.binary(min_size=1, max_size=63), min_size=1, max_size=4), st.integers(0, 300))
def test_any_dns_question_is_read_whole_or_left_as_a_datagram(labels, cut):
    query = b"id\1\0\0\1" + bytes(6) + b"".join(bytes([len(x)]) + x for x in labels) + b"\0\0\1\0\1"
    name, reply = dns.Names().answer(query)
    assert (name, reply[:2], reply[-4]) == (shown(b".".join(labels)), b"id", 127)
    assert cut >= len(query) or dns.Names().answer(query[:cut]) is None


PIECES = [
    b"POST /a HTTP/1.1\r\n", b"GET / HTTP/1.0\n", b"Content-Length: 3\r\n", b"Content-Length: -1\r\n",
    b"Transfer-Encoding: chunked\r\n", b"Expect: 100-continue\r\n", b"0\r\n", b"2;", b"ff\r\n",
    b"\r\n", b" ", b":", b"\n",
]  # fmt: skip


@examples
@given(st.lists(st.sampled_from(PIECES), max_size=9), st.lists(st.sampled_from(PIECES), max_size=4))
def test_nothing_sent_on_a_connection_is_lost_however_it_is_framed(before, after):
    arrivals = []
    ours, theirs = socket.socketpair()
    conversation = Conversation(
        ours, "a.test", lambda _, arrival, __: arrivals.append(arrival) or (200, [], b""), None, lambda: False
    )
    with theirs:
        theirs.sendall(b"".join([*before, b"\x01", *after]))
        theirs.shutdown(socket.SHUT_WR)
        conversation.hold()
    assert "\\x01" in repr(arrivals)
