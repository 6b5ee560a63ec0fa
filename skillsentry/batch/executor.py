"""Those who do a batch's audits."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from skillsentry.batch.auditing import Setup, audit_parcel, open_runtime
from skillsentry.batch.packages import Label, parcel_of
from skillsentry.batch.workers import Failure, Workers


@dataclass(frozen=True)
class Job:
    source: Path
    is_plugin: bool
    label: Label


class Executor(Protocol):
    @property
    def runtimes(self) -> frozenset[str]: ...

    def width(self) -> int:
        """How many audits it can take at once just now."""

    def audit(self, job: Job) -> str | Failure:
        """The report, as JSON. Is called from several threads."""


class LocalExecutor:
    def __init__(self, workers: Workers, setup: Setup, jobs: int, seconds: float) -> None:
        self._workers, self._setup, self._jobs, self._seconds = workers, setup, jobs, seconds
        runtime = workers.call(None, runtime_name, setup)
        if isinstance(runtime, Failure):
            raise runtime.as_error()
        self.runtimes = frozenset({runtime})

    def width(self) -> int:
        return self._jobs

    def audit(self, job: Job) -> str | Failure:
        return self._workers.call(self._seconds, _audit_from_disk, self._setup, job)


def runtime_name(setup: Setup) -> str:
    runtime = open_runtime(setup)
    return f"{runtime.backend} {runtime.identity}"


def _audit_from_disk(setup: Setup, job: Job) -> str:
    return audit_parcel(setup, parcel_of(job.source, job.is_plugin, job.label))
