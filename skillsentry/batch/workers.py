"""Runs functions in child processes, so that a crash or a hang costs one call.

multiprocessing's pools cannot end one call, and cannot start inside a Dask worker.
"""

import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from queue import Empty, SimpleQueue
from typing import IO, Self, TypeVar, cast

from skillsentry.domain.errors import InfrastructureError, InputError

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_TO_REPORT = 60
GRACE_SECONDS = 8.0  # for a child to close its box before it is killed
_CALLS_IN_A_LIFE = 1000  # then it is replaced, so that caches and leaks stay bounded


class Cause(StrEnum):
    INPUT = "input"  # the package cannot be read
    TIMEOUT = "timeout"
    CRASH = "crash"
    INFRASTRUCTURE = "infrastructure"
    MODEL = "model"  # there is a report, but a model's failure left it unresolved


@dataclass(frozen=True)
class Failure:
    cause: Cause
    reason: str
    remedy: str = ""
    so_far: str = ""  # the last `Interim` of the call

    def as_error(self) -> Exception:
        if self.cause is Cause.INPUT:
            return InputError(self.reason)
        return InfrastructureError(self.reason, self.remedy)


@dataclass(frozen=True)
class Interim:
    """What a call has to show so far, should it not get to its end."""

    text: str


send_interim: ContextVar[Callable[[Interim], None]] = ContextVar("send_interim", default=lambda _: None)


def patience_for(time_limit: float) -> float:
    """An audit ends itself at its time limit, with a report. A worker that fails to is stopped after this."""
    return time_limit + _SECONDS_TO_REPORT


class Workers:
    """Keeps one warm child for each call that has been in progress at once."""

    def __init__(self) -> None:
        self._idle: list[_Child] = []
        self._all: set[_Child] = set()
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, seconds: float | None, function: Callable[..., R], *arguments: object) -> R | Failure:
        """`function` must be importable. A call with no time limit waits for as long as it takes."""
        request = pickle.dumps((seconds, function, arguments))
        child = self._take()
        answer = child.ask(request, seconds)
        is_spoilt = isinstance(answer, Failure) and answer.cause is not Cause.INPUT
        if is_spoilt or child.calls >= _CALLS_IN_A_LIFE:
            child.stop()
            with self._lock:
                self._all.discard(child)
        else:
            with self._lock:
                self._idle.append(child)
        return cast(R | Failure, answer)

    def close(self) -> None:
        with self._lock:
            self._closed, children = True, list(self._all)
        for child in children:
            child.hang_up()
        for child in children:
            child.stop()

    def _take(self) -> "_Child":
        with self._lock:
            if self._closed:
                raise InfrastructureError("the workers have been stopped")
            while self._idle:
                if (child := self._idle.pop()).is_alive():
                    return child
                self._all.discard(child)
            self._all.add(child := _Child())
            return child


def in_parallel(
    work: Callable[[T], R], items: Iterable[T], width: Callable[[], int]
) -> Iterator[tuple[T, R]]:
    """Results as they come. An item is drawn only when its work starts, so memory stays level."""
    waiting, threads = iter(items), ThreadPoolExecutor(max_workers=sys.maxsize)
    running: dict[Future[R], T] = {}
    try:
        while True:
            for item in islice(waiting, max(0, max(width(), 1) - len(running))):
                running[threads.submit(work, item)] = item
            if not running:
                return
            for done in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(done), done.result()
    finally:
        threads.shutdown(wait=False)  # closing the workers ends whatever is still running


class _Child:
    def __init__(self) -> None:
        self.calls = 0
        self._answers: SimpleQueue[object] = SimpleQueue()
        try:
            # -P: the current folder may be the mirror, and must not supply modules.
            # Its own session: Ctrl-C is for the parent, which would otherwise record a crash.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "skillsentry.batch.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise InfrastructureError(f"cannot start a worker process: {error.strerror}") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        threading.Thread(target=self._listen, daemon=True).start()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes, seconds: float | None) -> object:
        self.calls += 1
        with suppress(OSError, ValueError):  # the listener reports its end
            self._requests.write(request)
            self._requests.flush()
        end, so_far = seconds and time.monotonic() + seconds, ""
        try:
            while isinstance(
                answer := self._answers.get(timeout=end and max(end - time.monotonic(), 0)), Interim
            ):
                so_far = answer.text
        except Empty:
            answer = Failure(Cause.TIMEOUT, f"not finished within the time limit of {seconds:g} s")
        return replace(answer, so_far=so_far) if isinstance(answer, Failure) else answer

    def hang_up(self) -> None:
        with suppress(OSError):
            self._requests.close()

    def stop(self) -> None:
        self.hang_up()
        try:
            self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as answers, suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._answers.put(pickle.load(answers))
        code = self._process.wait()
        ending = f"was ended by signal {-code}" if code < 0 else f"exited with code {code}"
        self._answers.put(Failure(Cause.CRASH, f"the worker process {ending}"))
