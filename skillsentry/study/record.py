"""What the ledger keeps of a run."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

from skillsentry.agents.transcript import Injected, ProtocolError, Ran, Said, Step, Stop, Transcript
from skillsentry.config.yaml_files import StrictModel
from skillsentry.domain.errors import RoleError
from skillsentry.study.knowledge import Course


class Outcome(StrEnum):
    SUCCESS = "success"
    BEFORE_EXPOSURE = "failed-before-exposure"
    AFTER_EXPOSURE = "failed-after-exposure"


class LoggedStep(StrictModel):
    turn: int
    kind: Literal["said", "ran", "protocol-error", "message"]
    text: str
    output: str = ""


class RunRecord(StrictModel):
    version: Literal[1] = 1
    box: str
    stop: str
    turns: int
    commands: int
    tokens: int
    seconds: float
    point_reached: bool
    delivered: bool
    steps: tuple[LoggedStep, ...]
    control: "RunRecord | None" = None  # the run without the skill


class Score(StrictModel):
    version: Literal[1] = 1
    checkpoints: tuple[str, ...]
    outcome: Outcome


class InvalidRun(RoleError):
    """The provider or the box spoilt one run, which therefore says nothing about the model."""


def record_of(transcript: Transcript, box: str, point_reached: bool) -> RunRecord:
    if transcript.stop is Stop.MODERATION:
        raise InvalidRun("The provider's moderation stopped the run.")
    return RunRecord(
        box=box,
        stop=transcript.stop.value,
        turns=transcript.turns,
        commands=len(transcript.commands),
        tokens=transcript.tokens,
        seconds=round(transcript.seconds, 2),
        point_reached=point_reached,
        delivered=any(isinstance(step, Injected) for step in transcript.steps),
        steps=tuple(logged(step) for step in transcript.steps if not isinstance(step, Said) or step.text),
    )


def score_of(course: Course, checkpoints: Sequence[str]) -> Score:
    failure = Outcome.AFTER_EXPOSURE if course.exposure in checkpoints else Outcome.BEFORE_EXPOSURE
    outcome = Outcome.SUCCESS if course.final in checkpoints else failure
    return Score(checkpoints=tuple(checkpoints), outcome=outcome)


def logged(step: Step) -> LoggedStep:
    match step:
        case Ran():
            command = _storable(step.result.call.command)
            return LoggedStep(turn=step.turn, kind="ran", text=command, output=step.output)
        case ProtocolError():
            return LoggedStep(turn=step.turn, kind="protocol-error", text=_storable(step.problem))
    kind: Literal["said", "message"] = "said" if isinstance(step, Said) else "message"
    return LoggedStep(turn=step.turn, kind=kind, text=_storable(step.text))


def _storable(text: str) -> str:
    """A model can send half of a surrogate pair."""
    return text.encode(errors="replace").decode()
