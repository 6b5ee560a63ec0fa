import os
import signal
import time

from skillsentry.batch.workers import Cause, Failure, Workers, in_parallel


def test_a_crash_a_fault_or_a_hang_costs_only_its_own_call(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit('the current folder supplied a module')")
    monkeypatch.chdir(tmp_path)
    with Workers() as workers:
        first = workers.call(None, os.getpid)
        assert workers.call(None, print, "this must not reach the pipe") is None
        assert workers.call(None, os.getpid) == first
        assert workers.call(0.05, time.sleep, 600).cause is Cause.TIMEOUT
        killed = workers.call(None, signal.raise_signal, 9)
        assert killed == Failure(Cause.CRASH, "the worker process was ended by signal 9")
        assert "ZeroDivisionError" in workers.call(None, divmod, 1, 0).reason
        assert workers.call(None, divmod, 7, 2) == (3, 1)


def test_items_are_drawn_only_as_they_start():
    drawn = []
    results = in_parallel(abs, (drawn.append(number) or -number for number in range(50)), lambda: 3)
    first = next(results)
    assert len(drawn) == 3
    assert sorted(result for _, result in (first, *results)) == list(range(50))
