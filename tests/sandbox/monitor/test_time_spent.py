"""What counts towards a call's time limit."""

from types import SimpleNamespace

import pytest

from skillsentry.sandbox.monitor import time_spent
from skillsentry.sandbox.monitor.tasks import Process, Task

TRACER, SUBJECT = 1, 2
STEP = 0.0625


def spent_after(monkeypatch, samples, state, share, is_active=False):
    """The subject is in `state` at every sample, and gets a `share` of one processor."""
    status = {TRACER: ("S", 0), SUBJECT: (state, 0)}

    def read(path):
        state, ticks = status[int(path.split("/")[2])]
        return f"1 (a b) {state} {'0 ' * 10}{ticks} 0 0 0"

    monkeypatch.setattr(time_spent, "read", read)
    monkeypatch.setattr(time_spent, "_TICK", STEP / 100)
    observer = SimpleNamespace(
        tasks={SUBJECT: Task(Process(SUBJECT, None, 0, "/"))}, subjects=lambda: [SUBJECT]
    )
    spent = time_spent.TimeSpent(TRACER, observer, now=0)
    for number in range(1, samples + 1):
        status[SUBJECT] = state, round(number * share * 100)
        spent.sample(number * STEP, is_active, is_being_answered=False)
    return pytest.approx(spent.seconds, abs=1.1 * STEP), pytest.approx(spent.computing, abs=1.1 * STEP)


def test_the_same_work_counts_the_same_on_a_busy_machine(monkeypatch):
    assert spent_after(monkeypatch, 16, "R", share=1) == (1, 1)
    assert spent_after(monkeypatch, 160, "R", share=0.1) == (1, 1)


def test_several_cores_count_as_one(monkeypatch):
    assert spent_after(monkeypatch, 16, "R", share=8) == (1, 1)


@pytest.mark.parametrize("state", ["S", "t"])
def test_sleeping_or_being_stopped_counts_and_is_no_computing(monkeypatch, state):
    assert spent_after(monkeypatch, 16, state, share=0) == (1, 0)


def test_work_with_system_calls_in_between_is_no_silent_computing(monkeypatch):
    assert spent_after(monkeypatch, 16, "R", share=1, is_active=True) == (1, 0)
