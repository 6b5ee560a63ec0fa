import os
import signal
import time
from contextvars import copy_context

from skillsentry.batch.auditing import Setup, audit_parcel, auditor_for
from skillsentry.batch.packages import parcel_of, survey
from skillsentry.batch.workers import Cause, Failure, Workers, in_parallel, send_interim
from skillsentry.config.settings import Settings
from skillsentry.report.document import Report
from tests.support.mirrors import LEAK, script_skill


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


def test_a_failure_keeps_the_last_interim_of_its_own_call():
    sends = "from skillsentry.batch.workers import *\nfor text in 'ab': send_interim.get()(Interim(text))\n"
    with Workers() as workers:
        assert workers.call(None, exec, sends, {}) is None
        assert workers.call(0.05, time.sleep, 600).so_far == ""
        assert workers.call(None, exec, sends + "os._exit(3)", {}).so_far == "b"


def test_an_audit_sends_a_finding_before_it_ends(tmp_path):
    folder, sent = script_skill(tmp_path / "leak", LEAK), []
    parcel = parcel_of(folder, False, *survey(folder, False))
    context = copy_context()
    context.run(send_interim.set, sent.append)
    setup = Setup.of(Settings(sandbox="bubblewrap"))
    with auditor_for(setup):
        whole = Report.model_validate_json(context.run(audit_parcel, setup, parcel))
    first = Report.model_validate_json(sent[0].text)
    assert (first.verdict, first.findings[0].id) == ("unsafe", whole.findings[0].id)


def test_items_are_drawn_only_as_they_start():
    drawn = []
    results = in_parallel(abs, (drawn.append(number) or -number for number in range(50)), lambda: 3)
    first = next(results)
    assert len(drawn) == 3
    assert sorted(result for _, result in (first, *results)) == list(range(50))
