"""Turns the trace into events, and keeps track of who is alive."""

import re
import signal
from collections.abc import Callable
from posixpath import normpath

from . import hints, limits, noise, syscalls
from .run_log import RunLog
from .syscalls import FORKS, Ended, Syscall, text_in
from .tasks import Process, Task

# name: the access, and where each of its paths stands, as (the folder's argument, the path's argument)
_Position = tuple[int | None, int | None]
_PLAIN: _Position = (None, 0)
_AT: _Position = (0, 1)
_SHAPES: dict[str, tuple[str, tuple[_Position, ...]]] = {
    name: (access, positions)
    for access, names, positions in (
        ("probe", "stat lstat access", (_PLAIN,)),
        ("probe", "newfstatat statx faccessat faccessat2", (_AT,)),
        ("write", "creat truncate mknod", (_PLAIN,)),
        ("write", "mknodat", (_AT,)),
        ("delete", "unlink rmdir", (_PLAIN,)),
        ("delete", "unlinkat", (_AT,)),
        ("rename", "rename", (_PLAIN, (None, 1))),
        ("rename", "renameat renameat2", (_AT, (2, 3))),
        ("link", "link", (_PLAIN, (None, 1))),
        ("link", "linkat", (_AT, (2, 3))),
        ("chmod", "chmod", (_PLAIN,)),
        ("chmod", "fchmod", ((0, None),)),
        ("chmod", "fchmodat", (_AT,)),
        ("mkdir", "mkdir", (_PLAIN,)),
        ("mkdir", "mkdirat", (_AT,)),
    )
    for name in names.split()
}
_UNREADABLE = "a line of the trace could not be read"
_OWN_FOLDERS = re.compile(r"/proc/(?:self|thread-self)/(?:root|(cwd))(?=/)")
_LOOKS = ("probe", "read", "list")


class Observer:
    """Lasts as long as the tracer. `begin` gives it a fresh record for each run."""

    def __init__(self, nested_pids: bool) -> None:
        self.tasks: dict[int, Task] = {}
        self._nested_pids = nested_pids
        self._reader = syscalls.LineReader()
        self._handlers: dict[str, Callable[[Syscall, Task], None]] = {
            **dict.fromkeys(_SHAPES, self._touch),
            **dict.fromkeys(FORKS, self._fork),
            **dict.fromkeys(("open", "openat", "openat2"), self._open),
            **dict.fromkeys(("execve", "execveat"), self._execute),
            **dict.fromkeys(("chdir", "fchdir"), self._change_folder),
            **dict.fromkeys(("symlink", "symlinkat"), self._symlink),
            **dict.fromkeys(("dup", "dup2", "dup3"), self._duplicate),
            "memfd_create": self._memory_file,
        }
        self.begin(RunLog(), noise.Noise("", (), ()), {})

    def begin(self, record: RunLog, quiet: noise.Noise, links: dict[str, str]) -> None:
        self.record = record
        self.sockets: dict[str, str] = {}  # "socket:[inode]" to `host:port`
        self.first: int | None = None  # the process of the running call's shell
        self.exit_code: int | None = None
        self._next_folder: str | None = None
        self._next_parent: int | None = None
        self._noise = quiet
        self._links = links
        self._probes: set[object] = set()
        self._early: dict[int, list[str]] = {}  # lines of a child whose parent's fork is not yet printed
        self._memory_files = 0

    def expect_call(self, index: int, folder: str, parent: int | None = None) -> None:
        """Its first process is the next fork of the launcher's, or of a warm interpreter's."""
        self._next_parent = parent
        self.record.call = index
        self.first = self.exit_code = None
        self._next_folder = folder

    def subjects(self, call: int | None = None) -> list[int]:
        """The live threads that descend from one call, or from any."""
        known = [
            t
            for t, task in self.tasks.items()
            if task.process.call >= 0 and call in (None, task.process.call)
        ]
        return known + list(self._early)

    @property
    def is_forking(self) -> bool:
        return self._reader.is_forking

    def feed(self, line: str) -> None:
        try:
            thread, text = syscalls.split(line)
            for whole in self._reader.join(thread, text):
                if not noise.ROUTINE.match(whole) or self._noise.watches_libraries:
                    self._take(thread, whole)
        except (ValueError, IndexError):
            self.record.gap(_UNREADABLE)

    def adopt_strays(self) -> None:
        """Takes in the children whose parent died before its fork was printed."""
        while self._early and not self._reader.is_forking:
            thread = next(iter(self._early))
            self._admit(thread, Task(Process(thread, None, self.record.call, "/")))

    def note(self, task: Task, access: str, path: str, error: str, destination: str = "") -> None:
        if access in _LOOKS:
            if self._noise.covers(path, error):
                return
        elif access == "write" and noise.is_device(path):
            return
        pid, origin = task.process.pid, task.origin
        if access == "probe":
            if (pid, path, error, origin) in self._probes or self.record.full:
                return
            self._probes.add((pid, path, error, origin))
        self.record.add("file", pid, origin, access, path, destination, error, size=len(path + destination))

    def resolve(self, folder: str, path: str, follow: bool = False) -> str:
        """Follows the links that the world and the trace have told of: the disk may have moved on."""
        whole = path if path.startswith("/") else f"{folder}/{path}"
        if not self._links:
            return normpath("/" + whole.lstrip("/"))
        done, parts, hops = "", whole.split("/")[::-1], 0
        while parts:
            part = parts.pop()
            if part == "..":
                done = done.rpartition("/")[0]
            elif part not in ("", "."):
                target = self._links.get(f"{done}/{part}")
                if target is None or hops == 40 or not (parts or follow):
                    done += "/" + part
                else:
                    hops += 1
                    done = "" if target.startswith("/") else done
                    parts += target.split("/")[::-1]
        return done or "/"

    def _take(self, thread: int, text: str) -> None:
        if not self.tasks:
            self.tasks[thread] = Task(Process(thread, None, -1, "/"), ours=True)
        task = self.tasks.get(thread)
        if task is None:
            self._early.setdefault(thread, []).append(text)
            return
        entry = syscalls.parse(thread, text)
        if isinstance(entry, Ended):
            self._end(entry)
        elif text.startswith("--- SIGXFSZ "):
            self.record.cap(f"the file size cap ({limits.FILE_SIZE // limits.MEGABYTE} MB) was hit")
        elif entry is None or entry.name not in self._handlers:
            return
        elif not task.ours or entry.name in FORKS or (entry.name == "execve" and thread == self.first):
            self._handlers[entry.name](entry, task)

    def _end(self, ended: Ended) -> None:
        self.tasks.pop(ended.thread, None)
        if ended.thread == self.first:
            self.exit_code = 128 + getattr(signal, ended.signal, 0) if ended.code is None else ended.code

    def _admit(self, thread: int, task: Task) -> None:
        self.tasks[thread] = task
        for text in self._early.pop(thread, ()):
            try:
                self._take(thread, text)
            except (ValueError, IndexError):
                self.record.gap(_UNREADABLE)

    def _fork(self, call: Syscall, task: Task) -> None:
        if call.error == "EAGAIN" or len(self.tasks) > limits.TASKS:
            self.record.cap(f"the process cap ({limits.TASKS}) was hit")
        if call.error:
            if task.ours:
                self.record.overflow("a command could not be started")
            return
        child = syscalls.child_in(call.result)
        if child is None:
            if self._nested_pids and not task.ours:
                return  # it is gone already, and its lines will be taken in as a stray's
            child = int(call.result.split()[0])
        is_starter = task.ours if self._next_parent is None else call.thread == self._next_parent
        if is_starter and self._next_folder is not None:
            born = Task(Process(child, None, self.record.call, self._next_folder), task.ours)
            self.first, self._next_folder = child, None
        elif any("CLONE_THREAD" in argument for argument in call.arguments):
            born = Task(task.process)
        else:
            index = task.process.call if task.ours or task.process.call >= 0 else self.record.call
            born = Task(Process(child, task, index, task.process.folder), task.ours)
        self._admit(child, born)

    def _path(self, call: Syscall, task: Task, position: _Position, follow: bool = False) -> str | None:
        at, index = position
        path = "" if index is None else text_in(call.arguments[index])
        if path is None or path.startswith(hints.PREFIX):
            return path
        folder = task.process.folder
        if own := _OWN_FOLDERS.match(path):
            path = (folder if own[1] else "") + path[own.end() :]
        if at is not None and not path.startswith("/"):
            folder = text_in(call.arguments[at]) or folder
            if call.arguments[at].startswith("AT_FDCWD"):
                task.process.folder = folder
            elif not folder.startswith("/"):
                return None  # a pipe or a socket
        return self.resolve(folder, path, follow)

    def _touch(self, call: Syscall, task: Task) -> None:
        access, positions = _SHAPES[call.name]
        if access == "probe" and positions[0] == _AT and call.arguments[1] in ('""', "NULL"):
            return  # asks about a file that is open already
        path = self._path(call, task, positions[0], follow=access in ("chmod", "write"))
        if path is None:
            return
        if access == "probe" and path.startswith(hints.PREFIX):
            hints.take(path[len(hints.PREFIX) :], task, self.record)
            return
        destination = self._path(call, task, positions[1]) or "" if len(positions) > 1 else ""
        self.note(task, access, path, call.error, destination)
        if not call.error and access in ("delete", "rename"):
            target = self._links.pop(path, None)
            self._links.pop(destination, None)
            if destination and target is not None:
                self._links[destination] = target

    def _open(self, call: Syscall, task: Task) -> None:
        position = _PLAIN if call.name == "open" else _AT
        path = None if call.error else text_in(call.result)
        path = path or self._path(call, task, position, follow=True)
        if path is None or path.startswith(hints.PREFIX):
            return
        flags = call.arguments[1 if call.name == "open" else 2]
        if "O_PATH" in flags:
            self.note(task, "probe", path, call.error)
            return
        if "O_WRONLY" not in flags and "O_TRUNC" not in flags and "O_EXCL" not in flags:
            self.note(task, "list" if "O_DIRECTORY" in flags else "read", path, call.error)
        if "O_RDONLY" not in flags or "O_CREAT" in flags or "O_TRUNC" in flags:
            self.note(task, "write", path, call.error)

    def _execute(self, call: Syscall, task: Task) -> None:
        plain = call.name == "execve"
        program = self._path(call, task, _PLAIN if plain else _AT) or ""
        if call.error == "ENOENT" and self._noise.found_later(program):
            return
        words = (text_in(argument) for argument in call.arguments[1 if plain else 2 :])
        argv = [word for word in words if word is not None]
        process = task.process
        details = (process.parent, "/usr/bin/bash" if task.ours else program, argv, call.error)
        size = len(program) + sum(len(word) + 4 for word in argv)
        remote = self.sockets.get(process.input_socket, "")
        self.record.add("execution", process.pid, task.origin, *details, remote, size=size)
        if not call.error:
            task.replace_program()

    def _change_folder(self, call: Syscall, task: Task) -> None:
        path = self._path(call, task, _PLAIN if call.name == "chdir" else (0, None), follow=True)
        if path is not None:
            if call.name == "chdir":
                self.note(task, "probe", path, call.error)
            if not call.error:
                task.process.folder = path

    def _symlink(self, call: Syscall, task: Task) -> None:
        target = text_in(call.arguments[0])
        link = self._path(call, task, (None, 1) if call.name == "symlink" else (1, 2))
        if target is not None and link is not None:
            self.note(task, "link", self.resolve(link.rpartition("/")[0], target), call.error, link)
            if not call.error:
                self._links[link] = target

    def _duplicate(self, call: Syscall, task: Task) -> None:
        if call.result.partition("<")[0] == "0":
            task.process.input_socket = text_in(call.arguments[0]) or ""

    def _memory_file(self, call: Syscall, task: Task) -> None:
        self._memory_files += 1  # their pages count towards no process
        if self._memory_files > limits.MEMORY_FILES:
            self.record.cap(f"the memory file cap ({limits.MEMORY_FILES}) was hit")
