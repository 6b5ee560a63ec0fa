"""Runs jobs that wait on a model's server or on a box side by side."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextvars import copy_context
from typing import Any, TypeVar

T = TypeVar("T")


class Workers(Executor):
    """Unlike a thread pool's, its threads never hold up an interrupted program for a slow answer."""

    def __init__(self, most: int) -> None:
        self._slots = threading.Semaphore(most)
        self._futures: list[Future[Any]] = []

    def submit(self, job: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future: Future[T] = Future()

        def work() -> None:
            with self._slots:
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(job(*arguments, **named))
                    except BaseException as error:
                        future.set_exception(error)

        self._futures.append(future)
        threading.Thread(target=copy_context().run, args=(work,), daemon=True).start()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Drops the jobs that have not started, and waits for none."""
        for future in self._futures:
            future.cancel()
