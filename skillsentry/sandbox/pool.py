"""The box: a pool of warm monitors, each of which serves one run at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from skillsentry.domain import deadline
from skillsentry.domain.box import Responder, Runtime, Session
from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.world import World
from skillsentry.sandbox import remedies
from skillsentry.sandbox.link import Link, Pipe
from skillsentry.sandbox.runtime.recipe import extra_layers
from skillsentry.sandbox.session import LiveSession

_SPARE_MONITORS = 2  # kept beyond the most that were ever busy at once


class Backend(Protocol):
    name: str
    identity: str
    description: str
    machine: str

    def provide(self, layer: str) -> None:
        """Fetches and builds a layer of the runtime, unless that has been done."""

    def start(self, hostname: str, layers: tuple[str, ...]) -> Pipe: ...

    def key(self, hostname: str) -> str:
        """A monitor can serve the worlds that share its key."""

    def remedy(self, complaint: str) -> str: ...

    def close(self) -> None: ...


class MonitorPool:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._lock = threading.Lock()
        self._idle: list[Link] = []
        self._busy: set[Link] = set()
        self._peak = 0
        self._provided: dict[str, bool] = {}
        self._providing = threading.Lock()
        self._closed = False
        first = self._start(World())
        try:
            # The slow import overlaps with the monitor's start.
            from skillsentry.sandbox.authority import Authority

            self._authority = Authority()
            first.greet()
        except BaseException:
            first.close()
            backend.close()
            raise
        self._idle.append(first)
        self.programs = first.programs
        lacks = "" if "node" in self.programs else "; no node, so JavaScript cannot be run"
        self._runtime = Runtime(backend.name, backend.identity, backend.description + lacks, backend.machine)

    @property
    def runtime(self) -> Runtime:
        return self._runtime

    @contextmanager
    def open(self, world: World, respond: Responder) -> Iterator[Session]:
        deadline.check()
        link = self._take(world)
        reusable = False
        try:
            link.greet()
            session = LiveSession(link, self._authority, world, respond)
            yield session
            session.collect()
            reusable = session.reusable
        finally:
            self._give_back(link, reusable)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            links, self._idle = [*self._idle, *self._busy], []
        for link in links:
            link.close()
        self._backend.close()

    def grow_to(self, count: int) -> None:
        """Starts monitors ahead of the runs that will need them."""
        for _ in range(count - len(self._idle) - len(self._busy)):
            link = self._start(World())
            with self._lock:
                self._idle.insert(0, link)

    def provide(self, layer: str) -> None:
        self._backend.provide(layer)

    def _layers(self, world: World) -> tuple[str, ...]:
        """One that cannot be fetched is tried once and left out. Code in its language is then a gap."""
        wanted = extra_layers(world)
        for layer in wanted:
            with self._providing:
                if layer not in self._provided:
                    try:
                        self.provide(layer)
                        self._provided[layer] = True
                    except InfrastructureError as error:
                        if error.remedy != remedies.FETCH:
                            raise
                        self._provided[layer] = False
        return tuple(layer for layer in wanted if self._provided[layer])

    def _key(self, world: World) -> str:
        return " ".join((self._backend.key(world.hostname), *self._layers(world)))

    def _start(self, world: World) -> Link:
        pipe = self._backend.start(world.hostname, self._layers(world))
        return Link(pipe, self._key(world), self._backend.remedy)

    def _take(self, world: World) -> Link:
        key = self._key(world)
        with self._lock:
            if self._closed:
                raise InfrastructureError("The box is closed.")
            link = next((idle for idle in reversed(self._idle) if idle.key == key), None)
            if link is not None:
                self._idle.remove(link)
        link = link or self._start(world)
        with self._lock:
            if not self._closed:
                self._busy.add(link)
                self._peak = max(self._peak, len(self._busy))
                return link
        link.close()  # the box was closed while this monitor started
        raise InfrastructureError("The box is closed.")

    def _give_back(self, link: Link, reusable: bool) -> None:
        with self._lock:
            self._busy.discard(link)
            retired: Link | None = link
            if reusable and not self._closed:
                self._idle.append(link)
                retired = self._idle.pop(0) if len(self._idle) > self._peak + _SPARE_MONITORS else None
        if retired is not None:
            retired.close()
