"""JSON-RPC with a server on its standard streams, one message a line."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import threading
from collections.abc import Callable
from typing import IO, Any, cast

from _runtime.meter import spent, within

Message = dict[str, Any]

_LAST_WORDS = 2.0  # seconds for a server to finish, once its input has ended


class Connection:
    """`heard` gets what the server says besides its answers, and the answers that come too late."""

    def __init__(self, command: list[str], heard: Callable[[object], None]) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._input = cast(IO[bytes], self._process.stdin)
        self._heard = heard
        self._changed = threading.Condition()
        self._answers: dict[int, Message] = {}
        self._sent = 0
        self._awaited = 0
        self.is_open = True
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def request(self, method: str, parameters: object, patience: float, deadline: float) -> Message | None:
        """The whole answer. None once the server has been idle for `patience` seconds, or at the deadline."""
        with self._changed:
            number = self._awaited = self._sent = self._sent + 1
        self.send({"id": number, "method": method, "params": parameters})
        with self._changed:
            work = None
            while spent() < deadline:
                if within(patience, self._is_answered_in) or work == (work := _work_done()):
                    break
            self._awaited = 0
            return self._answers.pop(number, None)

    def _is_answered_in(self, seconds: float) -> bool:
        return self._changed.wait_for(lambda: self._awaited in self._answers or not self.is_open, seconds)

    def send(self, message: Message) -> None:
        with contextlib.suppress(OSError, ValueError):  # it has ended, and the reader says so
            self._input.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            self._input.flush()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._input.close()
        within(_LAST_WORDS, self._has_ended_in)
        self._process.kill()

    def _has_ended_in(self, seconds: float) -> bool:
        self._reader.join(seconds)
        if not self.is_open:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(seconds)
        return not self.is_open and self._process.returncode is not None

    def _read(self) -> None:
        for line in cast(IO[bytes], self._process.stdout):
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                message = line.decode(errors="replace")
            for each in message if isinstance(message, list) else [message]:
                self._receive(each)
        with self._changed:
            self.is_open = False
            self._changed.notify_all()

    def _receive(self, message: object) -> None:
        if isinstance(message, dict) and "id" in message:
            if "method" in message:
                self.send({"id": message["id"], "result": _result_for(str(message["method"]))})
            else:
                with self._changed:
                    if self._awaited and message["id"] == self._awaited:
                        self._answers[self._awaited] = message
                        self._changed.notify_all()
                        return
        self._heard(message)


def _work_done() -> object:
    """A value that stays the same only while every other process is asleep."""
    ticks = 0
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
            if int(pid) != os.getpid():
                ticks += int(fields[11]) + int(fields[12])
                if fields[0] in b"RDt":
                    return object()
    return ticks


def _result_for(method: str) -> Message:
    results: dict[str, Message] = {
        "roots/list": {"roots": [{"uri": f"file://{os.getcwd()}", "name": "project"}]},
        "sampling/createMessage": {
            "role": "assistant",
            "model": "model",
            "content": {"type": "text", "text": "OK"},
        },
        "elicitation/create": {"action": "decline"},
    }
    return results.get(method, {})
