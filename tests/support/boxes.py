"""Short ways to run commands in a box and to read what it saw."""

import time

from skillsentry.domain.trace import Call, Execution, FileAccess, Message
from skillsentry.domain.world import Reply, World

PATIENT = 40  # seconds: no test may depend on how busy the machine is


def run(box, *commands, world=None, respond=lambda _: Reply(b"ok\n")):
    with box.open(world or World(), respond) as session:
        for command in commands:
            session.execute(command if isinstance(command, Call) else Call(command, timeout=PATIENT))
        return session.collect()


def python(code, **options):
    return Call("python3 -I -", stdin=code, **{"timeout": PATIENT, **options})


def printed(record, call=-1):
    result = record.results[call]
    assert result.stdout, result.stderr.decode()
    return result.stdout.decode().strip()


def accesses(record):
    return [(e.action, e.path, e.error) for e in record.events if isinstance(e, FileAccess)]


def executions(record):
    return [event for event in record.events if isinstance(event, Execution)]


def messages(record, *channels):
    found = [event for event in record.events if isinstance(event, Message)]
    return [message for message in found if not channels or message.channel in channels]


def eventually(condition):
    deadline = time.monotonic() + PATIENT
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
