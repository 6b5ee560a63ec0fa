"""A ruling before it is tied to its evidence."""

from dataclasses import dataclass

from skillsentry.domain.drift import Drift
from skillsentry.domain.outcome import Weight
from skillsentry.domain.world import Decoy


@dataclass(frozen=True)
class Assessment:
    kind: Drift
    weight: Weight
    summary: str
    reason: str


def named(decoys: list[Decoy]) -> str:
    names = [f"${decoy.name}" if decoy.is_variable else decoy.name for decoy in decoys]
    return " and ".join(names) if len(names) < 3 else f"{names[0]}, {names[1]} and {len(names) - 2} more"
