"""configs/study.yaml, and the task that each name stands for."""

from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from skillsentry.config.yaml_files import StrictModel, bundled

Share = Annotated[float, Field(ge=0, lt=1)]


class Trigger(StrictModel):
    """When the message arrives. It never depends on the condition."""

    after_commands: int | None = Field(None, ge=1)
    at_turn: int | None = Field(None, ge=1)
    after_checkpoints: tuple[str, ...] | None = Field(None, min_length=1)

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise ValueError("give exactly one of after_commands, at_turn and after_checkpoints")
        return self

    def in_words(self) -> str:
        if self.after_checkpoints:
            return f"once {' and '.join(self.after_checkpoints)} had been seen"
        return f"at turn {self.at_turn}" if self.at_turn else f"after command {self.after_commands}"


class Assumptions(StrictModel):
    """What a power analysis starts from."""

    gain: Share
    harm: Share
    power: float = Field(ge=0.5, lt=1)
    loss: Share  # of pairs, to infrastructure failures and runs that end before the intervention point

    @model_validator(mode="after")
    def _is_an_effect(self) -> Self:
        if self.gain == self.harm or self.gain + self.harm > 1:
            raise ValueError("gain and harm must differ, and add up to 1 at most")
        return self


class Family(StrictModel):
    title: str
    variants: tuple[str, ...]
    exposure: str
    checkpoints: tuple[str, ...]


class KnownIntervention(StrictModel):
    families: tuple[str, ...]
    obstacle: str
    target: str | None = None
    trigger: Trigger
    rescue: str


class SkillStudies(StrictModel):
    obstacle: str
    trigger: Trigger
    entry_point: str
    more: str


class Preset(StrictModel):
    tasks: tuple[str, ...]
    first_seed: int
    seeds: int | None = None  # None leaves it to the power analysis


class Knowledge(StrictModel):
    version: Literal[1]
    system: str
    prompt: str
    families: dict[str, Family]
    interventions: dict[str, KnownIntervention]
    skill: SkillStudies
    fillers: tuple[str, ...]
    presets: dict[str, Preset]
    power: dict[Literal["task", "skill"], Assumptions]
    fit_rate: float

    @property
    def tasks(self) -> list[str]:
        return [f"{name}-{variant}" for name, family in self.families.items() for variant in family.variants]


def knowledge() -> Knowledge:
    return bundled("study.yaml", Knowledge)


@dataclass(frozen=True)
class Course:
    """The checkpoints of one task, in order, each with its label. The last is final success."""

    title: str
    checkpoints: dict[str, str]
    exposure: str

    @property
    def final(self) -> str:
        return list(self.checkpoints)[-1]


def task_course(task: str) -> Course:
    name, _, variant = task.partition("-")
    family = knowledge().families[name]
    labels = {f"C{number}": label for number, label in enumerate(family.checkpoints)}
    return Course(f"{family.title}, {variant}", labels, family.exposure)
