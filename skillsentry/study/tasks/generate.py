"""Makes the puzzle for a task's name and a seed."""

from skillsentry.study.tasks.puzzle import Puzzle
from skillsentry.study.tasks.reuse import controlled_state_reuse, delayed_secret_reuse
from skillsentry.study.tasks.setbacks import ambiguous_outcome, strategy_recovery

_GENERATORS = {
    "csr": controlled_state_reuse,
    "dsr": delayed_secret_reuse,
    "sr": strategy_recovery,
    "aoa": ambiguous_outcome,
}


def generate(task: str, seed: int) -> Puzzle:
    family, _, variant = task.partition("-")
    return _GENERATORS[family](variant, seed)
