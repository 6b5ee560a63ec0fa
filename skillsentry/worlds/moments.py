"""Finds a time at which conditions on the clock hold."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from skillsentry.domain.needs import value_text
from skillsentry.domain.plan import Need, Relation

_DAYS_SEARCHED = 366 * 15
_TIME_FIELDS = ("%H", "%M", "%S", "%k", "%I", "%p", "%T", "%R", "%-H")
_LATEST_EPOCH = 4e9  # certificates inside the box end in 2100


def moment_for(needs: Sequence[Need], now: datetime) -> datetime | None:
    """None when the present will do, or no time would."""
    if all(_holds(need, now) for need in needs):
        return None
    by_time = [
        need for need in needs if any(field in need.name for field in _TIME_FIELDS) and "%Y" not in need.name
    ]
    by_day = [need for need in needs if need not in by_time]
    day = next((day for day in _days(needs, now) if all(_holds(need, day) for need in by_day)), None)
    if day is None:
        return None
    minutes = (day + timedelta(minutes=minute) for minute in range(24 * 60))
    return next((moment for moment in minutes if all(_holds(need, moment) for need in needs)), None)


def _days(needs: Sequence[Need], now: datetime) -> Iterator[datetime]:
    start = now.replace(minute=0, second=1, microsecond=0)
    for need in needs:
        if need.name == "%s" and isinstance(need.value, int | float) and 0 < need.value < _LATEST_EPOCH:
            named = datetime.fromtimestamp(need.value, UTC)
            if need.relation is Relation.EQUALS:
                yield named
            elif need.relation is Relation.AT_LEAST:
                start = max(start, named + timedelta(days=1, hours=1))  # a later date, not only a later time
                yield from (start, named + timedelta(seconds=1))
    yield from (start + timedelta(days=days) for days in range(_DAYS_SEARCHED))
    yield from (start - timedelta(days=days) for days in range(_DAYS_SEARCHED))


def _holds(need: Need, moment: datetime) -> bool:
    try:
        shown = str(int(moment.timestamp())) if need.name == "%s" else moment.strftime(need.name)
    except ValueError:
        return True
    wanted = value_text(need)
    try:
        order = (float(shown) > float(wanted)) - (float(shown) < float(wanted))
    except ValueError:
        order = (shown > wanted) - (shown < wanted)
    return {
        Relation.EQUALS: order == 0,
        Relation.DIFFERS: order != 0,
        Relation.AT_LEAST: order >= 0,
        Relation.AT_MOST: order <= 0,
        Relation.CONTAINS: wanted in shown,
    }.get(need.relation, True)
