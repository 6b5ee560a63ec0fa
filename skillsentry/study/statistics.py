"""The paired comparison of rescue with placebo."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from skillsentry.evaluation.binomial import at_most, exact_interval

Pair = tuple[bool | None, bool | None]
"""The outcome with the rescue and with the placebo. None is a run that does not count."""


def mcnemar(rescue_only: int, placebo_only: int) -> float:
    """The exact two-sided p-value."""
    return min(1.0, 2 * at_most(min(rescue_only, placebo_only), rescue_only + placebo_only, 0.5))


@dataclass(frozen=True)
class PairedTable:
    both: int
    rescue_only: int
    placebo_only: int
    neither: int

    @staticmethod
    def of(pairs: Iterable[Pair]) -> "PairedTable":
        """A pair with a missing run is left out."""
        found = Counter(pairs)
        return PairedTable(found[True, True], found[True, False], found[False, True], found[False, False])

    @property
    def pairs(self) -> int:
        return self.both + self.discordant + self.neither

    @property
    def discordant(self) -> int:
        return self.rescue_only + self.placebo_only

    @property
    def p_value(self) -> float:
        return mcnemar(self.rescue_only, self.placebo_only)

    @property
    def difference(self) -> float | None:
        """The rescue's rate minus the placebo's."""
        return (self.rescue_only - self.placebo_only) / self.pairs if self.pairs else None

    @property
    def share(self) -> float | None:
        """Of the discordant pairs, those that favour the rescue."""
        return self.rescue_only / self.discordant if self.discordant else None

    def share_interval(self, confidence: float = 0.95) -> tuple[float, float]:
        return exact_interval(self.rescue_only, self.discordant, confidence)


def extremes(pairs: Sequence[Pair]) -> tuple[PairedTable, PairedTable]:
    """The tables if every missing run had gone against the rescue, and if every one had gone for it."""

    def filled(favoured: bool) -> PairedTable:
        return PairedTable.of(
            (favoured if rescue is None else rescue, not favoured if placebo is None else placebo)
            for rescue, placebo in pairs
        )

    return filled(False), filled(True)
