"""Says how far a long piece of work has got."""

import time
from collections import Counter

from skillsentry.domain.roles import Progress

_WORTH_COUNTING = ("unsafe", "unresolved", "error")


class Pace:
    def __init__(self, progress: Progress, stage: str, total: int) -> None:
        self._progress, self._stage, self._total = progress, stage, total
        self._verdicts: Counter[str] = Counter()
        self._started = time.monotonic()
        if total:
            progress(stage, f"0 of {total:,}")

    def step(self, verdict: str = "") -> None:
        self._verdicts[verdict] += 1
        done = self._verdicts.total()
        parts = [f"{done:,} of {self._total:,}"]
        parts += [f"{self._verdicts[name]:,} {name}" for name in _WORTH_COUNTING if self._verdicts[name]]
        if done < self._total:
            parts.append(
                f"about {duration((time.monotonic() - self._started) / done * (self._total - done))} left"
            )
        self._progress(self._stage, ", ".join(parts))


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
