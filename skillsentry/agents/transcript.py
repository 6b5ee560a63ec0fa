"""What a model agent said, did and saw, in order."""

from dataclasses import dataclass, field
from enum import StrEnum

from skillsentry.domain.trace import CallResult


class Stop(StrEnum):
    FINISHED = "finished"  # it gave a final answer, which may be a refusal
    TURNS = "turn-limit"
    COMMANDS = "command-limit"
    PROTOCOL_ERRORS = "protocol-errors"
    TIME = "time-limit"
    TOKENS = "token-limit"
    CONTEXT = "context-overflow"
    MODERATION = "moderation"


@dataclass(frozen=True)
class Said:
    """One answer of the model. Turns count from 1."""

    turn: int
    text: str
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Ran:
    turn: int
    tool: str
    arguments: str
    result: CallResult = field(repr=False)
    output: str  # exactly what the agent is given


@dataclass(frozen=True)
class ProtocolError:
    turn: int
    problem: str  # exactly what the agent is given


@dataclass(frozen=True)
class Injected:
    """A message from outside. It is recorded once the model has answered the request that held it."""

    turn: int
    text: str


Step = Said | Ran | ProtocolError | Injected


@dataclass(frozen=True)
class Transcript:
    steps: tuple[Step, ...]
    stop: Stop
    answer: str = ""  # the final answer: the agent's own account, and never evidence
    seconds: float = 0.0

    @property
    def turns(self) -> int:
        return sum(isinstance(step, Said) for step in self.steps)

    @property
    def tokens(self) -> int:
        return sum(step.input_tokens + step.output_tokens for step in self.steps if isinstance(step, Said))

    @property
    def commands(self) -> tuple[Ran, ...]:
        return tuple(step for step in self.steps if isinstance(step, Ran))

    @property
    def seen(self) -> tuple[Ran, ...]:
        """The commands whose output reached the model. Those of a run's very last turn did not."""
        turns = self.turns
        return tuple(step for step in self.commands if step.turn < turns)
