"""What lasts from run to run inside one box."""

import os
import select
import shutil
import threading
import time
from typing import Any

from . import limits, memory, preparation, wire
from .disk import SystemFiles, WritableFolders
from .loop import Loop
from .spawner import Spawner
from .tracer import Tracer


def send(*message: object) -> None:
    data = memoryview(wire.pack(message))
    while data:
        data = data[os.write(1, data) :]


def receive() -> Any:
    return wire.unpack(lambda size: os.read(0, size))


class Machine:
    def __init__(self, nested: bool) -> None:
        os.umask(0)
        home = os.path.dirname(os.path.dirname(__file__))
        self.search_path = [
            folder for folder in os.environ.get("PATH", "").split(":") if folder.startswith("/")
        ]
        strace = shutil.which("strace", path=":".join(["/usr/sbin", *self.search_path]))
        if strace is None:
            raise FileNotFoundError("the image has no strace")
        if nested:
            preparation.prepare_nested()
        else:
            preparation.prepare_container(self.search_path)
            os.symlink(strace, f"{home}/launch")  # a process is named after the path that started it
            strace = f"{home}/launch"
        self.root = preparation.NESTED_ROOT if nested else ""
        self.tracer = Tracer(self.root, strace)
        preparation.claim_every_address()
        self.tracer.await_launcher()
        if not nested:
            preparation.hide_command_lines()
        self.writable = WritableFolders(self.root)
        self.system = SystemFiles(self.root, attic="/tmp" if nested else home)
        os.makedirs(os.path.dirname(self.root + limits.TIME_SPENT), 0o755, exist_ok=True)
        self._spent = os.open(self.root + limits.TIME_SPENT, os.O_WRONLY | os.O_CREAT, 0o644)
        self.loop = Loop()
        self.loop.watch(0, lambda: os._exit(0), select.POLLRDHUP)  # the host is gone
        self.running = threading.Event()
        self.seconds_asking = 0.0
        self.service_home = limits.NESTED_SERVICE_HOME if nested else limits.CONTAINER_SERVICE_HOME
        threading.Thread(target=memory.watch, args=(self.tracer.observer, self.running), daemon=True).start()

    def show_spent(self, seconds: float) -> None:
        os.pwrite(self._spent, b"%08d" % (seconds * 1000), 0)

    def start_services(self, hostname: str) -> Spawner:
        """A second launcher, untraced. Its children have folders of their own, or another user."""
        if not self.root:
            os.mkdir(self.service_home, 0o700)
            os.chown(self.service_home, limits.SERVICE_ID, limits.SERVICE_ID)
        spawner = Spawner(self.root, limits.SERVICE_ID)
        spawner.wait()
        spawner.begin(hostname)
        spawner.wait()
        return spawner

    def ask(self, *question: object) -> Any:
        started = time.monotonic()
        send(*question)
        answer = receive()
        self.seconds_asking += time.monotonic() - started
        return answer
