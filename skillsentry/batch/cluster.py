"""Audits on the workers of a Dask scheduler. Each package travels with its task."""

import pickle
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, cast

from skillsentry.batch.auditing import Setup, audit_parcel
from skillsentry.batch.conditions import tool_identity
from skillsentry.batch.executor import Job, runtime_name
from skillsentry.batch.packages import Parcel, parcel_of
from skillsentry.batch.workers import Cause, Failure, Workers
from skillsentry.domain.errors import InfrastructureError, InputError

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 120
_RESUME = "What was finished is recorded. Run the same command again to resume."
_INSTALL = "Install the same SkillSentry on every worker, and check it there with `skillsentry doctor`."

_children = Workers()  # on a Dask worker; they end when it does


@contextmanager
def connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: install SkillSentry with its `cluster` extra") from None
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        client = cast(Any, distributed).Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, RuntimeError) as error:
        raise InfrastructureError(f"cannot reach the Dask scheduler at {address}: {error}") from error
    except (ValueError, TypeError) as error:
        raise InputError(f"--scheduler: cannot use {address!r}: {error}") from error
    try:
        yield client
    finally:
        client.close()


class ClusterExecutor:
    """Dask gives a lost worker's tasks to another, and each still ends in one result."""

    def __init__(self, client: Any, readers: Workers, setup: Setup, jobs: int, seconds: float) -> None:
        self._client, self._readers, self._setup, self._seconds = client, readers, setup, seconds
        self._reading = threading.Semaphore(jobs)
        self._worker_last_seen = time.monotonic()
        while not (workers := self._threads()):
            time.sleep(0.5)
        probes = {
            name: self._submit(None, _runtime_there, setup, tool_identity(), on=name) for name in workers
        }
        runtimes = set()
        for name, probe in probes.items():
            if isinstance(runtime := self._result(probe), Failure):
                raise InfrastructureError(f"the worker {name}: {runtime.reason}", runtime.remedy or _INSTALL)
            runtimes.add(runtime)
        self.runtimes = frozenset(runtimes)

    def width(self) -> int:
        return sum(self._threads().values())

    def audit(self, job: Job) -> str | Failure:
        with self._reading:
            parcel = self._readers.call(self._seconds, parcel_of, job.source, job.is_plugin, job.label)
        if isinstance(parcel, Failure):
            return parcel
        task = self._submit(self._seconds, _audit_there, self._setup, tool_identity(), self.runtimes, parcel)
        return self._result(task)

    def _submit(self, *call: object, on: str | None = None) -> Any:
        # As bytes, because Dask looks inside other arguments and rebuilds them.
        where = {"workers": [on], "allow_other_workers": True} if on else {}
        with self._scheduler_errors():
            return self._client.submit(_perform, pickle.dumps(call), pure=False, **where)

    def _result(self, task: Any) -> str | Failure:
        finished = threading.Event()
        task.add_done_callback(lambda _: finished.set())
        while not finished.wait(2):
            self._threads()
        with self._scheduler_errors():
            if task.status == "error":
                error = task.exception()
                return Failure(Cause.INFRASTRUCTURE, f"{type(error).__name__}: {error}")
            return cast(str | Failure, task.result())

    def _threads(self) -> dict[str, int]:
        with self._scheduler_errors():
            threads: dict[str, int] = self._client.nthreads()
        if threads:
            self._worker_last_seen = time.monotonic()
        elif time.monotonic() - self._worker_last_seen > _SECONDS_WITHOUT_WORKERS:
            raise InfrastructureError(
                f"the scheduler had no worker for {_SECONDS_WITHOUT_WORKERS} s", _RESUME
            )
        return threads

    @contextmanager
    def _scheduler_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not isinstance(error, OSError | CancelledError) and self._client.status == "running":
                raise
            raise InfrastructureError("lost the connection to the Dask scheduler", _RESUME) from error


def _perform(call: bytes) -> object:
    function: Callable[..., object]
    seconds, function, *arguments = pickle.loads(call)
    return _children.call(seconds, function, *arguments)


def _runtime_there(setup: Setup, tool: str) -> str:
    if tool_identity() != tool:
        raise InfrastructureError(f"it has SkillSentry {tool_identity()}, and the batch has {tool}", _INSTALL)
    return runtime_name(setup)


def _audit_there(setup: Setup, tool: str, runtimes: frozenset[str], parcel: Parcel) -> str:
    if (runtime := _runtime_there(setup, tool)) not in runtimes:
        raise InfrastructureError(f"a worker joined late with another runtime, {runtime}")
    return audit_parcel(setup, parcel)
