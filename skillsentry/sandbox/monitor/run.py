"""One run, from the laying out of its world to its record."""

import contextlib
import errno
import os
import stat
import time
from collections.abc import Callable
from typing import Any

from . import disk, guard, kernel, limits, vitals
from .disk import DiskEntry
from .internet import Internet
from .interpreters import Interpreter
from .machine import Machine
from .noise import Noise
from .run_log import RunLog
from .spawner import BoxFailure, Spawner
from .streams import Streams
from .time_spent import TimeSpent

# Waking for every line of the trace would cost more than the tracing, so it is read at growing intervals.
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.001, 0.02
_LINGER = 0.5
_PATIENCE = 30.0
_PATIENCE_WITH_AN_INTERPRETER = 5.0  # after that the command starts in the usual way


class Run:
    def __init__(self, machine: Machine, hostname: str, files: list[list[Any]]) -> None:
        self._machine = machine
        self._hostname = hostname
        self._loop = machine.loop
        self._tracer = machine.tracer
        self._observer = machine.tracer.observer
        self._record = RunLog()
        self._streams: list[Streams] = []
        self._services: Spawner | None = None
        self._interpreters: dict[str, Interpreter] = {}
        self._calls = 0
        self._spent = 0.0
        machine.show_spent(0)
        self._pause = _SHORTEST_PAUSE
        self._tracer.spawner.begin(hostname)
        self._lay_out(files)
        self._tracer.spawner.wait(self._tracer.drain)
        self._tracer.drain()
        # The launcher's next fork is taken for the call's, so those of its set-up must be in.
        self._until(lambda: not self._observer.is_forking, "the run could not be set up")
        self._tracer.size = 0
        self._internet = Internet(machine.root, self._tracer, self._loop, machine.ask)
        self._loop.watch(self._tracer.held_calls, self._answer_held_call)
        machine.running.set()

    def _lay_out(self, files: list[list[Any]]) -> None:
        entries = {path: DiskEntry(mode, data) for path, mode, data, _ in files}
        watched = {path for path, _, _, is_watched in files if is_watched}
        system = {path: entry for path, entry in entries.items() if not disk.is_writable(path)}
        links = {path: os.fsdecode(e.data or b"") for path, e in entries.items() if stat.S_ISLNK(e.mode)}
        furnished = {path for path, entry in system.items() if entry.mode}
        self._observer.begin(self._record, Noise(self._machine.root, watched, furnished), links)
        self._machine.system.lay_out(system)
        self._machine.writable.lay_out({p: e for p, e in entries.items() if p not in system}, self._record)

    def execute(
        self,
        command: str,
        given: bytes,
        folder: str,
        variables: Any,
        timeout: float,
        patience: float | None,
        warm: Any = None,
    ) -> list[object]:
        index, started = self._calls, time.monotonic()
        self._calls += 1
        if self._record.full:
            return ["capped", None, b"", b"", 0.0]
        self._record.cap_hit = False
        self._record.call = index
        streams = Streams(self._loop, self._record, given)
        self._streams.append(streams)
        with contextlib.suppress(BrokenPipeError):  # the launcher went with its tracer, as the wait will find
            if not (warm and self._start_warm(warm, index, folder, dict(variables), streams)):
                self._observer.expect_call(index, folder)
                self._tracer.spawner.spawn(command, folder, dict(variables), streams.theirs)
        streams.handed_over()
        ending = self._await(index, timeout, patience or timeout * limits.STRETCH)
        self._machine.writable.check_space(self._record)
        ending = "capped" if self._record.cap_hit else ending
        exit_code = self._observer.exit_code
        if ending in ("capped", "timeout", "computing"):
            self._stop(None if ending == "capped" else index)
        return [ending, exit_code, bytes(streams.stdout), bytes(streams.stderr), time.monotonic() - started]

    def _start_warm(
        self, warm: Any, index: int, folder: str, variables: dict[str, str], streams: Streams
    ) -> bool:
        server, words = warm
        key = repr((server, folder, variables))
        if key not in self._interpreters:
            self._interpreters[key] = Interpreter(self._tracer.spawner, self._observer, self._comes)
            self._interpreters[key].start(server, index, folder, variables)
        return self._interpreters[key].fork(words, index, folder, streams.theirs)

    def _comes(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + _PATIENCE_WITH_AN_INTERPRETER
        while not condition() and time.monotonic() < deadline:
            self._pause = _SHORTEST_PAUSE
            self._turn()
        while self._tracer.drain():
            pass
        return condition()

    def _turn(self, wait: bool = True) -> bool:
        """Whether anything happened."""
        woken = self._loop.turn(self._pause if wait else 0)
        self._pause = _SHORTEST_PAUSE if woken or not wait else min(self._pause * 2, _LONGEST_PAUSE)
        return self._tracer.drain() or woken

    def _clock(self) -> float:
        """It stands still while the host thinks about a reply."""
        return time.monotonic() - self._machine.seconds_asking

    def _count(self, spent: TimeSpent, now: float, is_active: bool) -> None:
        """The hooks are shown the whole run's time, since a process can outlast its call."""
        if added := spent.sample(now, is_active, self._internet.is_busy):
            self._spent += added
            self._machine.show_spent(self._spent)

    def _await(self, index: int, timeout: float, patience: float) -> str:
        observer = self._observer
        stillness = vitals.Stillness()
        sampled = started = self._clock()
        spent = TimeSpent(self._tracer.spawner.process.pid, observer, started)
        allowed, statements = timeout, len(self._record.statements)
        while observer.exit_code is None or observer.subjects(index):
            active = self._turn()
            now = self._clock()
            self._count(spent, now, active)
            if statements < (statements := len(self._record.statements)):
                allowed = min(spent.seconds + timeout, timeout * limits.RENEWAL)
            if self._record.cap_hit:
                return "capped"
            if observer.first is None:
                if now > started + timeout + _PATIENCE:
                    raise BoxFailure("a command did not start")
            elif spent.seconds > allowed or now > started + timeout * limits.STRETCH:
                return "timeout"
            elif spent.computing > patience:
                return "computing"
            elif active or self._internet.is_busy:
                stillness.reset()
                sampled = now
            elif now - sampled >= vitals.SAMPLE_SECONDS:
                sampled = now
                if observer.subjects(index) and stillness.is_idle(self._everybody()):
                    return "idle"
                self._machine.writable.check_space(self._record)
        self._settle()
        return "exited"

    def _everybody(self) -> list[int]:
        """Whoever a call may be waiting for: a server of an earlier call and a service too."""
        services = vitals.descendants(self._services.process.pid) if self._services else []
        return [*self._observer.subjects(), *vitals.threads_of(services)]

    def _settle(self) -> None:
        """Takes in what the call left on its way: output, messages, and work for earlier calls' servers."""
        started, wait = self._clock(), False
        spent = TimeSpent(self._tracer.spawner.process.pid, self._observer, started)
        while not self._record.cap_hit:
            active = self._turn(wait)
            others = self._observer.subjects()
            if others:
                active |= self._internet.is_busy or vitals.ticks_if_asleep(others) is None
            else:
                active |= self._internet.is_open
            now = self._clock()
            self._count(spent, now, active)
            if not active or (others and spent.seconds > _LINGER) or now - started > _PATIENCE:
                return
            wait = bool(others) or self._internet.is_open

    def _until(self, finished: Callable[[], bool], failure: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not finished():
            if time.monotonic() > deadline:
                raise BoxFailure(failure)
            self._turn()

    def _stop(self, call: int | None) -> None:
        def gone() -> bool:
            threads = [t for t in self._observer.subjects(call) if os.path.exists(f"/proc/{t}")]
            vitals.kill(threads)
            return not self._tracer.alive or not (threads or self._tracer.drain())

        self._until(gone, "the subject's processes could not be stopped")

    def _answer_held_call(self) -> None:
        if not self._tracer.alive or self._tracer.spawner.process.poll() is not None:
            self._loop.ignore(self._tracer.held_calls)
            return
        held = guard.receive(self._tracer.held_calls)
        if held is None:
            return
        if held.name in ("", "clone"):
            what = "start an untraced process" if held.name else "make another architecture's system calls"
            self._record.gap(f"the subject tried to {what}, which the box refuses")
            guard.release(self._tracer.held_calls, held, errno.EPERM)
        else:
            self._internet.prepare(held)
            guard.release(self._tracer.held_calls, held)

    def start_service(self, command: str, given: bytes, variables: Any, timeout: float) -> None:
        """Returns once the service waits for a client."""
        if self._services is None:
            self._services = self._machine.start_services(self._hostname)
        with open(kernel.memory_file("input"), "w+b", buffering=0) as source, open(os.devnull, "wb") as sink:
            source.write(given)
            source.seek(0)
            # Under Docker the subject can read command lines, so the command travels in the environment.
            streams = (source.fileno(), sink.fileno(), sink.fileno())
            home = self._machine.service_home
            variables = {**dict(variables), "HOME": home, "TMPDIR": home, "START": command}
            self._services.spawn('umask 077; eval "$START"', home, variables, streams)
        deadline, calm = time.monotonic() + timeout, 0
        while calm < 5 and time.monotonic() < deadline:
            time.sleep(vitals.SAMPLE_SECONDS)
            family = vitals.descendants(self._services.process.pid)
            calm = calm + 1 if vitals.ticks_if_asleep(family) is not None else 0

    def collect(self) -> dict[str, object]:
        record, tracer = self._record, self._tracer
        for interpreter in self._interpreters.values():
            interpreter.close()
        if self._services is not None:
            self._services.end()
            self._services.wait()
        if tracer.alive:
            tracer.spawner.end()
            tracer.spawner.wait(lambda: self._turn(wait=False))
            self._stop(None)
        else:
            vitals.kill(self._observer.subjects())
        self._machine.running.clear()

        def silent() -> bool:
            self._internet.hang_up()
            return not (self._turn(wait=False) or self._internet.is_open)

        self._until(silent, "a connection could not be closed")
        self._internet.close()
        self._loop.ignore(tracer.held_calls)
        for streams in self._streams:
            streams.close()
        self._machine.writable.check_space(record)
        changes, clean = self._machine.writable.compare_and_clear(record)
        return {
            "events": record.events,
            "origins": list(record.origins),
            "lines": list(record.lines),
            "statements": list(record.statements),
            "changes": [(os.fsencode(p).decode(errors="backslashreplace"), *rest) for p, *rest in changes],
            "gaps": record.gaps,
            "reusable": clean
            and not record.gaps
            and self._services is None
            and not self._observer.subjects(),
        }
