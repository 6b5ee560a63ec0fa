"""The monitor's event loop. It is smaller than asyncio's, whose import would double the start-up time."""

import os
import select
from collections import deque
from collections.abc import Callable


class Loop:
    def __init__(self) -> None:
        self._poll = select.poll()
        self._handlers: dict[int, Callable[[], object]] = {}
        self._posted: deque[Callable[[], object]] = deque()
        self._bell = os.eventfd(0)
        self.watch(self._bell, self._run_posted)

    def watch(self, descriptor: int, handler: Callable[[], object], events: int = select.POLLIN) -> None:
        self._handlers[descriptor] = handler
        self._poll.register(descriptor, events)

    def ignore(self, descriptor: int) -> None:
        if self._handlers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def post(self, work: Callable[[], object]) -> None:
        """May be called from any thread."""
        self._posted.append(work)
        os.eventfd_write(self._bell, 1)

    def turn(self, seconds: float) -> bool:
        """Handles what is ready, waiting at most this long. False if nothing was."""
        ready = [(d, self._handlers[d]) for d, _ in self._poll.poll(seconds * 1000)]
        for descriptor, handler in ready:
            if self._handlers.get(descriptor) is handler:
                handler()
        return bool(ready)

    def _run_posted(self) -> None:
        os.eventfd_read(self._bell)
        for _ in range(len(self._posted)):
            self._posted.popleft()()
