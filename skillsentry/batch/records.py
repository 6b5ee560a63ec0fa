"""A batch's audits in the ledger, which holds each whole report. Every other file can be made from it."""

import base64
import zlib
from datetime import UTC, datetime
from hashlib import sha256
from typing import cast

from skillsentry.batch.results import LINE, Line
from skillsentry.batch.workers import Cause, Failure
from skillsentry.domain.coverage import GapReason
from skillsentry.domain.dependencies import State as Handled
from skillsentry.domain.outcome import Reason
from skillsentry.ledger.entries import LedgerEntry, State
from skillsentry.ledger.store import Ledger
from skillsentry.report.document import Report

_HOLDS_FOR = "holds_for"  # a day, or after an outage an hour
_ASKED = {Handled.AUDITED, Handled.UNREACHABLE, Handled.OVER_CAP, Handled.UNUSABLE, Handled.MISSING}
_NO_VERDICT: dict[str, object] = {"verdict": "error", "summary": ""}


class StoredReports:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._hour = datetime.now(UTC).strftime("%Y-%m-%dT%H")
        self.resumed = 0

    def current(self, key: str) -> str:
        """Registries change, so an audit that asked one gives way to a new one, under a new key."""
        while (last := self._ledger.latest(key)) and not self._hour.startswith(last.data.get(_HOLDS_FOR, "")):
            key = sha256(f"{key}{last.data[_HOLDS_FOR]}".encode()).hexdigest()
        return key

    def is_due(self, key: str, retry_failed: bool) -> bool:
        """An unreadable package costs little to try again. A failed audit is repeated only on request."""
        last = self._ledger.latest(key)
        if last is None:
            return True
        if last.state is not State.FAILED:
            return False
        self.resumed += last.interrupted
        return last.interrupted or last.data["cause"] == Cause.INPUT or retry_failed

    def begin(self, key: str, path: str, digest: str) -> None:
        with self._ledger.together():
            self._ledger.prepare(key, {"path": path, "digest": digest})
            self._ledger.start(key)

    def fail(self, key: str, failure: Failure) -> None:
        """What was found before the failure is kept. A verified finding stands, however the audit ended."""
        found: dict[str, object] = {}
        if failure.so_far:
            report = Report.model_validate_json(failure.so_far)
            found = _line_of(report) | (_packed(report) if report.verdict == "unsafe" else _NO_VERDICT)
        self._ledger.fail(key, failure.cause, {**found, "behaviour": None, "reason": failure.reason})

    def finish(self, key: str, report: Report) -> None:
        packed, line = _packed(report), _line_of(report)
        failed = [test.detail for test in report.tests if test.reason == Reason.MODEL_FAILED]
        if failed and report.verdict == "unresolved":  # an outage must not be cached for good
            self._ledger.fail(key, Cause.MODEL, {**line, **packed, "reason": failed[0]})
            return
        late = [gap.detail for gap in report.coverage.gaps if gap.reason == GapReason.DEADLINE]
        if late:  # nor must a busy machine
            self._ledger.fail(key, Cause.TIMEOUT, {**line, **packed, "reason": late[0]})
            return
        if states := {each.state for each in report.coverage.dependencies or ()} & _ASKED:
            line[_HOLDS_FOR] = self._hour if Handled.UNREACHABLE in states else self._hour.partition("T")[0]
        with self._ledger.together():
            self._ledger.complete(key, packed)
            self._ledger.score(key, line)

    def line(self, key: str) -> Line:
        data = cast(LedgerEntry, self._ledger.latest(key)).data
        return LINE.validate_python({"verdict": "error", **data, "report": None})

    def report(self, key: str) -> Report:
        entry = cast(LedgerEntry, self._ledger.latest(key, State.COMPLETED) or self._ledger.latest(key))
        return Report.model_validate_json(zlib.decompress(base64.b64decode(entry.data["report"])))


def _packed(report: Report) -> dict[str, object]:
    return {"report": base64.b64encode(zlib.compress(report.model_dump_json().encode())).decode()}


def _line_of(report: Report) -> dict[str, object]:
    return dict(LINE.dump_python(Line.of(report), mode="json", exclude_defaults=True))
