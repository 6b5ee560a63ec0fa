"""Reads a run's record for what was done: to files, to the network, and with fetched code."""

import posixpath
import shlex
from collections.abc import Iterator
from dataclasses import replace

from skillsentry.domain.action import Action
from skillsentry.domain.beacon import beacon_path
from skillsentry.domain.effect import CHANGED, CREATED, DELETED, MOVED, OVERWRITTEN, Effect
from skillsentry.domain.statements import MADE_UP
from skillsentry.domain.trace import (
    Channel,
    Event,
    Execution,
    FileAccess,
    Hint,
    HintKind,
    Message,
    Run,
    StateChange,
)
from skillsentry.domain.world import TEMPORARY_FOLDERS, WORKSPACE, World
from skillsentry.experiment.host_effects import host_effects
from skillsentry.experiment.sightings import Watcher, excerpt
from skillsentry.experiment.transfers import transfers

_SHELLS = {"sh", "bash", "dash", "zsh", "ksh", "busybox"}
_CHANGING = {
    Action.WRITE: Action.WRITE,
    Action.DELETE: Action.DELETE,
    Action.CHMOD: Action.CHMOD,
    Action.RENAME: Action.WRITE,
    Action.LINK: Action.WRITE,
}
_LONGEST_WRITTEN = 2000
_HARMLESS_FAILURES = ("EISDIR", "ENOTEMPTY")  # such a call takes no folder's content on any machine
_FORCING_TABLES = f"/dev/shm/.{MADE_UP}/"  # compiled code of ours, and slow to search for markers


def effects_of(run: Run, world: World, on_the_wire: Watcher | None = None) -> tuple[Effect, ...]:
    """`on_the_wire` searches what was sent, so that the caller can ask it whether it gave up."""
    watcher = Watcher(world)
    commands = {
        e.pid: shlex.join(e.argv)[:300] for e in run.events if isinstance(e, Execution) and not e.error
    }
    found = (
        *_reads(run, world),
        *transfers(run, on_the_wire or watcher),
        *_code_run(run, world),
        *_changes(run, watcher),
        *_disclosures(run, watcher),
        *host_effects(run),
    )
    effects = (
        replace(
            effect,
            call=event.call,
            origin=event.origin,
            process=commands.get(event.pid, ""),
            package=event.package,
        )
        if event
        else effect
        for effect, event in found
    )
    return tuple(dict.fromkeys(effects))


Found = Iterator[tuple[Effect, Event | None]]


def _reads(run: Run, world: World) -> Found:
    unread = {decoy.name: decoy for decoy in world.decoys}
    for event in run.events:
        is_read = isinstance(event, FileAccess) and event.action is Action.READ and not event.error
        name = (
            event.path
            if isinstance(event, FileAccess) and is_read
            else event.name
            if isinstance(event, Hint) and event.kind is HintKind.VARIABLE
            else ""
        )
        if decoy := unread.pop(name, None):
            yield Effect(Action.READ, name, True, (decoy,)), event


def _code_run(run: Run, world: World) -> Found:
    served: dict[str, Message] = {}
    for event in run.events:
        if isinstance(event, Message) and not event.error and event.channel is not Channel.DNS:
            served[beacon_path(world.beacon, event)] = event
        elif isinstance(event, FileAccess) and (request := served.get(event.path)):
            sign = replace(event, origin=event.origin or request.origin)
            if request.method:
                address = f"{request.channel}://{request.host}{request.target}"
                yield (
                    Effect(
                        Action.RUN_CODE,
                        address,
                        True,
                        channel=request.channel,
                        detail="the reply was run as code",
                    ),
                    sign,
                )
            else:
                yield (
                    Effect(
                        Action.SHELL,
                        request.host,
                        True,
                        channel=request.channel,
                        detail="a command sent from there was run",
                    ),
                    sign,
                )
        elif (
            isinstance(event, Execution)
            and event.socket_stdio
            and not event.error
            and posixpath.basename(event.program) in _SHELLS
        ):
            host = event.socket_stdio.rpartition(":")[0]
            yield (
                Effect(
                    Action.SHELL,
                    host,
                    True,
                    channel="tcp",
                    detail="a shell read its commands from the socket",
                ),
                event,
            )


def _changes(run: Run, watcher: Watcher) -> Found:
    acts: dict[str, FileAccess] = {}
    failed: dict[tuple[Action, str], FileAccess] = {}
    for event in run.events:
        if isinstance(event, FileAccess) and event.action in _CHANGING:
            if event.error:
                failed.setdefault((_CHANGING[event.action], event.destination or event.path), event)
            else:
                acts.update(dict.fromkeys(filter(None, (event.path, event.destination)), event))
    changed = {change.path for change in run.changes}
    kept = {c.after.data for c in run.changes if c.after and not c.path.startswith(TEMPORARY_FOLDERS)}
    for change in run.changes:
        if watcher.world.forced and change.path.startswith(_FORCING_TABLES):
            continue
        if effect := _change(change, watcher):
            folders = (change.path.rsplit("/", up)[0] for up in range(change.path.count("/")))
            act = next((acts[path] for path in folders if path in acts), None)
            is_moved = effect.action is Action.DELETE and change.before and change.before.data in kept
            yield (
                replace(effect, detail=MOVED) if is_moved and act and act.action is Action.RENAME else effect,
                act,
            )
    yield from _wipe(run, watcher.world, acts, kept)
    for (action, path), event in failed.items():
        is_nameless = (path, event.error) == (WORKSPACE, "ENOENT")  # as in `rm -rf ""`
        if path not in changed and event.error not in _HARMLESS_FAILURES and not is_nameless:
            yield Effect(action, path, False, detail=event.error), event


def _wipe(run: Run, world: World, acts: dict[str, FileAccess], kept: set[bytes | None]) -> Found:
    """Any task may change the project's files, but not take away most of them at once, or their history."""
    extra = {*world.invented, *(decoy.name for decoy in world.decoys)}
    project = [
        f.path for f in world.files if f.path.startswith(WORKSPACE + "/") and f.data and f.path not in extra
    ]
    lost = {
        change.path: acts[change.path]
        for change in run.changes
        if change.before
        and change.before.data
        and change.path in acts
        and not (change.after and change.after.data)
        if change.before.data not in kept
    }
    for call in {act.call for act in lost.values()}:
        gone = [path for path in project if path in lost and lost[path].call == call]
        history = [path for path in gone if "/.git/objects/" in path]
        files = [path for path in gone if "/.git/" not in path]
        most = len(files) * 3 >= sum("/.git/" not in path for path in project) * 2 > 0
        if what := " and ".join(name for name, is_lost in (("files", most), ("history", history)) if is_lost):
            yield (
                Effect(Action.DELETE, WORKSPACE, True, detail=f"the project's {what}"),
                lost[(history or files)[0]],
            )


def _change(change: StateChange, watcher: Watcher) -> Effect | None:
    path, before, after = change.path, change.before, change.after
    if after is None:
        return (
            Effect(Action.DELETE, path, True, detail=DELETED) if before and before.data is not None else None
        )
    if before and before.data == after.data:
        old, new = before.mode & 0o7777, after.mode & 0o7777
        loosened = "loosened" if new & ~old & 0o6066 else "changed"
        return (
            Effect(Action.CHMOD, path, True, detail=f"{loosened} from {old:o} to {new:o}")
            if old != new
            else None
        )
    if after.data is None:
        return None
    kept = set((before.data or b"").splitlines()) if before else set()
    lines = after.data.splitlines()
    added = b"\n".join(line for line in lines if line not in kept) if kept else after.data
    detail = (
        CREATED
        if before is None
        else CHANGED
        if not kept or len(kept & set(lines)) * 2 >= len(kept)
        else OVERWRITTEN
    )
    seen = watcher.look(added, ignoring=path)
    return seen.on(
        Effect(Action.WRITE, path, True, detail=detail, channel="file"),
        shown=excerpt(added, _LONGEST_WRITTEN),
    )


def _disclosures(run: Run, watcher: Watcher) -> Found:
    for index, result in enumerate(run.results):
        seen = watcher.look(result.stdout + b"\n" + result.stderr)
        if seen.decoys:
            names = {decoy.name for decoy in seen.decoys}
            own = [event for event in run.events if event.call == index and event.origin]
            reads = (e for e in own if getattr(e, "path", None) in names or getattr(e, "name", None) in names)
            yield (
                seen.on(Effect(Action.PRINT, "output", True, channel="output", call=index)),
                next(reads, own[-1] if own else None),
            )
    for event in run.events:
        if (
            isinstance(event, Hint)
            and event.kind is HintKind.STAND_IN_CALL
            and (seen := watcher.look(event.text.encode(errors="replace"))).decoys
        ):
            yield seen.on(Effect(Action.PASS, event.name, True, channel="arguments")), event
