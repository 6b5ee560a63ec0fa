"""Starts a box in the background, while the skill is being loaded and planned."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import TYPE_CHECKING

from skillsentry.domain.box import Box
from skillsentry.domain.errors import InfrastructureError

if TYPE_CHECKING:
    from skillsentry.sandbox.pool import MonitorPool

_PATIENCE = 5.0  # seconds that closing waits for a box that is still starting, as when its image is built


class WarmBox:
    def __init__(self, start: Callable[[], "MonitorPool"]) -> None:
        self._box: Future[Box] = Future()
        self._wanted: SimpleQueue[int] = SimpleQueue()  # numbers of monitors; 0 closes the box
        self._keeper = threading.Thread(target=self._keep, args=(start,), name="box-keeper", daemon=True)
        self._keeper.start()

    def get(self) -> Box:
        """Waits for the box, or raises what stopped it from starting."""
        return self._box.result()

    def prepare_for(self, runs_at_once: int) -> None:
        self._wanted.put(runs_at_once)

    def close(self) -> None:
        self._wanted.put(0)
        self._keeper.join(_PATIENCE)
        if self._box.done():
            self._keeper.join()

    def _keep(self, start: Callable[[], "MonitorPool"]) -> None:
        # The thread outlasts the start: Linux sends a parent-death signal when the starting thread ends.
        try:
            box = start()
        except BaseException as error:
            self._box.set_exception(error)
            return
        self._box.set_result(box)
        while count := self._wanted.get():
            with suppress(InfrastructureError):  # the run that needs a monitor will say why
                box.grow_to(count)
        box.close()
