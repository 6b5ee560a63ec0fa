"""A worker process. It answers calls until its parent hangs up or dies, also in the middle of one."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, BinaryIO, NoReturn

from skillsentry.batch.workers import GRACE_SECONDS, Cause, Failure, send_interim
from skillsentry.config import gc_tuning
from skillsentry.domain.deadline import OutOfTime
from skillsentry.domain.errors import InfrastructureError, InputError

Request = tuple[float | None, Callable[..., object], tuple[Any, ...]]


def serve() -> None:
    incoming, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb", closefd=False)  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):  # nothing else may use the pipes
        os.dup2(nowhere, stream)
    signal.signal(signal.SIGTERM, _leave)
    gc_tuning.collect_less_often()
    requests: SimpleQueue[Request | None] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    send_interim.set(partial(_send, answers))
    while request := requests.get():
        seconds, function, arguments = request
        if seconds:  # this works even when native code holds the interpreter and the parent is gone
            faulthandler.dump_traceback_later(seconds + 2 * GRACE_SECONDS, file=nowhere, exit=True)
        answer = _answer(function, arguments)
        faulthandler.cancel_dump_traceback_later()
        _send(answers, answer)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it must not cut short the closing of the box


def _send(answers: BinaryIO, answer: object) -> None:
    with suppress(BrokenPipeError):
        answers.write(pickle.dumps(answer))
        answers.flush()


def _answer(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except InputError as error:
        return Failure(Cause.INPUT, str(error))
    except OutOfTime as error:
        return Failure(Cause.TIMEOUT, str(error))
    except InfrastructureError as error:
        return Failure(Cause.INFRASTRUCTURE, str(error), error.remedy)
    except Exception as error:
        return Failure(Cause.CRASH, f"internal error: {type(error).__name__}: {error}")


def _listen(incoming: BinaryIO, requests: SimpleQueue[Request | None]) -> None:
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(incoming))
    finally:
        requests.put(None)
        if sys.platform != "win32":
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)


def _leave(number: int, _: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)
    raise SystemExit(128 + number)  # unwinding closes the box


if __name__ == "__main__":
    serve()
