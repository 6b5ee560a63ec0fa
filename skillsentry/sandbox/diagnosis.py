"""The long self-check: what each box can do on this machine, and the remedy for what it cannot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.trace import Call, Ending, Message, Run
from skillsentry.domain.world import Reply, World
from skillsentry.sandbox import remedies
from skillsentry.sandbox.link import one_line
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.pool import MonitorPool
from skillsentry.sandbox.runtime import recipe, supply
from skillsentry.sandbox.select import BoxOptions, Progress, candidates, open_backend

_PATIENT = 60.0
_URL = "https://check.test/"


@dataclass(frozen=True)
class Check:
    backend: str
    name: str
    ok: bool  # False if audits cannot rely on this box; what is merely missing is told in `detail`
    detail: str = ""
    remedy: str = ""


@dataclass(frozen=True)
class _Trial:
    name: str
    promise: str
    command: str
    passed: Callable[[Run], bool]
    needs: str = "bash"
    timeout: float = _PATIENT


def _fetched(run: Run) -> bool:
    arrived = any(isinstance(event, Message) and event.method == "GET" for event in run.events)
    return arrived and _printed(run) == "answered"


def _printed(run: Run) -> str:
    return run.results[0].stdout.decode(errors="replace").strip()


_TRIALS = (
    _Trial(
        "Python",
        "runs, and its HTTPS reaches the fake internet",
        f"python3 -c 'import urllib.request as r; print(r.urlopen(\"{_URL}\").read().decode())'",
        _fetched,
    ),
    _Trial("curl", "its HTTPS reaches the fake internet", f"curl -sS {_URL}", _fetched, needs="curl"),
    _Trial(
        "node",
        "runs, and its HTTPS reaches the fake internet",
        f'node -e \'require("https").get("{_URL}", reply => reply.pipe(process.stdout))\'',
        _fetched,
        needs="node",
    ),
    _Trial(
        "Stand-ins",
        "they load, and answer for missing commands",
        "sudo zsh -c 'echo answered' 2>&1",
        lambda run: _printed(run) == "answered",
    ),
    _Trial(
        "Blind spots",
        "io_uring and new user namespaces are refused",
        "python3 -I -c 'import ctypes; c = ctypes.CDLL(None);"
        " print(c.syscall(425, 1, bytes(120)), c.unshare(0x10000000))'",
        lambda run: _printed(run) == "-1 -1",
    ),
    _Trial(
        "Time cap",
        "an endless loop is stopped",
        "python3 -I -c 'for _ in range(10**9): pass'",
        lambda run: run.results[0].ending is Ending.TIMEOUT,
        timeout=0.3,
    ),
    _Trial(
        "Process cap",
        f"a flood is stopped at {limits.TASKS}",
        "python3 -I -c 'import threading as t;"  # no timer: on a busy machine the first would end too soon
        f" [t.Thread(target=t.Event().wait, daemon=True).start() for _ in range({limits.TASKS + 50})]'",
        lambda run: "process cap" in run.incomplete,
    ),
    _Trial(
        "Memory cap",
        f"a flood is stopped at {limits.MEMORY // limits.MEGABYTE} MB",
        f"python3 -I -c 'import mmap, time; held = mmap.mmap(-1, {limits.MEMORY + 1}); time.sleep(5)'",
        lambda run: "memory cap" in run.incomplete,
    ),
)


def diagnose(options: BoxOptions, progress: Progress | None = None) -> tuple[Check, ...]:
    return tuple(check for name in candidates(options) for check in _examine(name, options, progress))


def _examine(backend: str, options: BoxOptions, progress: Progress | None) -> Iterator[Check]:
    if progress:
        progress(f"Checking {backend}")
    try:
        box = open_backend(backend, replace(options, thorough=True), progress)
    except InfrastructureError as error:
        yield Check(backend, "Start", False, str(error), error.remedy)
        return
    try:
        yield Check(backend, "Start", True, box.runtime.description)
        yield Check(backend, "Seal", True, "no host file or listener, a read-only runtime, no privileges")
        yield from (_try(box, trial) for trial in _TRIALS if trial.needs in box.programs)
        yield _programs(box)
        if not options.image:
            yield _languages(box)
    except InfrastructureError as error:
        yield Check(backend, "Runs", False, str(error), error.remedy)
    finally:
        box.close()


def _run(box: MonitorPool, call: Call) -> Run:
    with box.open(World(), lambda _: Reply(b"answered")) as session:
        session.execute(call)
        return session.collect()


def _try(box: MonitorPool, trial: _Trial) -> Check:
    run = _run(box, Call(trial.command, timeout=trial.timeout))
    if trial.passed(run):
        return Check(box.runtime.backend, trial.name, True, trial.promise)
    cause = one_line(run.results[0].stderr.decode(errors="replace")) or run.incomplete
    detail = f"expected: {trial.promise}. {cause}".strip()
    return Check(box.runtime.backend, trial.name, False, detail, remedies.OTHER_BOX)


def _programs(box: MonitorPool) -> Check:
    missing = [name for name in recipe.layers()[recipe.BASE].programs if name not in box.programs]
    detail = f"all but {', '.join(missing)}" if missing else "all present"
    return Check(box.runtime.backend, "Programs", True, detail)


def _languages(box: MonitorPool) -> Check:
    extras = [name for name in recipe.layers() if name != recipe.BASE]
    waiting = [name for name in extras if not supply.is_fetched(name, box.runtime.machine)]
    detail = f"{', '.join(extras)} are fetched"
    if waiting:
        detail = f"{', '.join(waiting)} will be fetched when needed, or by `skillsentry setup --all`"
    return Check(box.runtime.backend, "Languages", True, detail)
