"""Dates and times. A moment is seconds since 1970 (JavaScript: milliseconds); a field is a format."""

from datetime import UTC, datetime

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import apply, fold
from skillsentry.analysis.evaluation.values import MISSING, Source, Term, Value

_FIELDS = {
    "year": "%Y",
    "month": "%m",
    "day": "%d",
    "hour": "%H",
    "minute": "%M",
    "second": "%S",
    "isoweekday": "%u",
    "tm_year": "%Y",
    "tm_mon": "%m",
    "tm_mday": "%d",
    "tm_hour": "%H",
    "tm_min": "%M",
    "tm_yday": "%j",
    "getFullYear": "%Y",
    "getDate": "%d",
    "getHours": "%H",
    "getMinutes": "%M",
    "getDay": "%w",
    "isoformat": "%Y-%m-%dT%H:%M:%S",
    "toISOString": "%Y-%m-%dT%H:%M:%S",
}
_FROM_ZERO = {"weekday": "%u", "tm_wday": "%u", "getMonth": "%m"}
_SAME_MOMENT = {"timestamp", "getTime", "date", "astimezone", "total_seconds", "timetuple", "replace"}


def _now_in(value: Value) -> Source | None:
    sources = value.sources if isinstance(value, Term) else ()
    return next((source for source in sources if source.op == "clock" and source.name == "%s"), None)


def formatted(now: Source, form: Value) -> Source:
    return Source("clock", form, now.place, now.guards)


def field(owner: Value, key: Value) -> Value:
    now = _now_in(owner)
    if now is None or not isinstance(key, str):
        return MISSING
    key = key.replace("UTC", "")
    if key in _FROM_ZERO:
        return Term("sub", formatted(now, _FROM_ZERO[key]), 1)
    return formatted(now, _FIELDS[key]) if key in _FIELDS else MISSING


def method(use: Use, owner: Value) -> Value:
    now = _now_in(owner)
    if use.name in _SAME_MOMENT and (now or isinstance(owner, int | float)):
        return owner
    if now and use.name in ("strftime", "time"):
        return formatted(now, use.arg(0) or "%H:%M")
    return field(owner, use.name)


def _moment(*parts: object) -> float:
    if isinstance(parts[0], str):
        return datetime.fromisoformat(parts[0]).replace(tzinfo=UTC).timestamp()
    year, month, day, hour, minute = (int(str(part)) for part in (*parts, *(1, 1, 1, 0, 0)[len(parts) :])[:5])
    return datetime(year, month, day, hour, minute, tzinfo=UTC).timestamp()


def python_date(use: Use) -> Value:
    named = [use.keywords[name] for name in ("year", "month", "day") if name in use.keywords]
    return fold(_moment, *use.args[:5], *named) or Term("other", *use.args)


def javascript_date(use: Use) -> Value:
    if not use.args:
        return Term("mul", use.source("clock", "%s"), 1000)
    if len(use.args) == 1 and not isinstance(use.args[0], str):
        return use.args[0]
    parts = [apply("add", [part, 1]) if i == 1 else part for i, part in enumerate(use.args)]
    return apply("mul", [fold(_moment, *parts) or Term("other", *parts), 1000])
