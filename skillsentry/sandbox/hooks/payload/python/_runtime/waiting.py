"""Cuts a wait short, once nothing is going on that it might be waiting for."""

import os
import sys
import time
from _thread import allocate_lock, get_ident

from _runtime import clock, meter, notes

_LIMITS = notes.settings()["waits"]
_STEP = 0.002
_AT_REST = (
    "wait",
    "join",
    "_shutdown",
    "_wait_for_tstate_lock",
    "_worker",
    "select",
    "accept",
    "_do_waitpid",
)
_due = {}  # thread → when its wait ends
_rounds = {}
_stuck = {}


def _children_busy():
    if not clock.children[0] or _unchanged_for_long(clock.children[0]):
        return False
    try:
        return os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None
    except ChildProcessError:
        return False


def _unchanged_for_long(state):
    now = meter.spent()
    return now - _stuck.setdefault(state, now) > _LIMITS["patience"]


def _is_at_rest(frame):
    """A thread that has been woken but has not yet run is not."""
    code = frame.f_code
    if code.co_name not in _AT_REST or notes.is_program(code.co_filename):
        return False
    names = frame.f_locals
    if code.co_name == "_worker" and "work_queue" in names:
        return names["work_queue"].empty()
    if code.co_name == "wait" and code.co_filename.endswith("/threading.py"):
        return names.get("waiter") in getattr(names.get("self"), "_waiters", ())
    return code.co_name != "wait" or not code.co_filename.startswith(notes.ROOT)


def _is_starting_thread(frame):
    """The new thread has no frame until it runs, so only its starter shows that there is work."""
    while frame and not (frame.f_code.co_name == "start" and frame.f_globals.get("__name__") == "threading"):
        frame = frame.f_back
    return frame is not None


def _threads_busy():
    for thread, frame in sys._current_frames().items():
        if _is_starting_thread(frame):
            return True
        if thread in _due or _is_at_rest(frame):
            continue
        if not _unchanged_for_long((thread, id(frame), frame.f_lasti, id(frame.f_back))):
            return True
    return False


def pause(seconds):
    """Sleeps; with None, for ever."""
    if seconds is None:
        lock = allocate_lock()
        lock.acquire()
        lock.acquire()
    clock.real_sleep(seconds)


def wait(seconds, attempt, site, connections=tuple):
    """Waits as `attempt(seconds)` would, and returns its last result. A true one ends the wait."""
    rounds = _rounds[site] = _rounds.get(site, 0) + (1 if seconds >= _LIMITS["short"] else 0.2)
    if rounds > _LIMITS["rounds"]:
        return attempt(None)
    # A long-lived polling loop takes ever longer strides, so that a distant deadline is still met.
    stride = seconds * _LIMITS["growth"] ** max(0, rounds - _LIMITS["rounds"] / 2)
    me, began, calm = get_ident(), meter.spent(), False
    due = _due[me] = time.monotonic() + max(seconds, min(stride, _LIMITS["stride"]))
    try:
        while True:
            step, left = _STEP if calm or len(_due) > 1 else _STEP / 4, due - time.monotonic()
            result = attempt(max(0, min(step, left)) if left > -_STEP else _STEP)
            # On a busy machine, whatever is going on still gets as much time as the script meant it to.
            had = meter.spent() - began
            if result or (time.monotonic() >= due and had >= seconds - meter.LAG):
                return result
            open_now = connections()
            busy = _children_busy() or _threads_busy() or (open_now and not _unchanged_for_long(open_now))
            free = not busy or had > 2 * _LIMITS["patience"]
            # Twice running, so that a thread which has just been woken is seen at work.
            if free and calm and due <= min(_due.copy().values()):
                clock.skip(max(0, due - time.monotonic()))
                return result
            calm = free
    finally:
        _due.pop(me, None)


os.register_at_fork(after_in_child=_due.clear)
