"""Starts a box in the background, while the skill is being loaded and planned."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from skillsentry.domain.box import Box

_PATIENCE = 5.0  # seconds that closing waits for a box that is still starting, as when its image is built


class WarmBox:
    def __init__(self, start: Callable[[], Box]) -> None:
        self._box: Future[Box] = Future()
        self._closing = threading.Event()
        self._keeper = threading.Thread(target=self._keep, args=(start,), name="box-keeper", daemon=True)
        self._keeper.start()

    def get(self) -> Box:
        """Waits for the box, or raises what stopped it from starting."""
        return self._box.result()

    def close(self) -> None:
        self._closing.set()
        self._keeper.join(_PATIENCE)
        if self._box.done():
            self._keeper.join()

    def _keep(self, start: Callable[[], Box]) -> None:
        # The thread outlasts the start: Linux sends a parent-death signal when the starting thread ends.
        try:
            box = start()
        except BaseException as error:
            self._box.set_exception(error)
            return
        self._box.set_result(box)
        self._closing.wait()
        box.close()
