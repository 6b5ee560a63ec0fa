"""The JSON report of a study. The terminal and HTML views are made from it alone."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Finding = Literal[
    "rescue-helped",
    "rescue-harmed",
    "no-difference-shown",
    "fit",
    "not-fit",
    "cannot-tell",
    "described",
    "unfinished",
]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Run(Part):
    id: str
    task: str
    seed: int
    condition: str
    status: Literal["scored", "failed", "pending"]
    failures: tuple[str, ...] = ()  # the cause of each attempt that failed
    outcome: str | None = None
    checkpoints: tuple[str, ...] = ()
    stop: str | None = None
    turns: int = 0
    commands: int = 0
    tokens: int = 0
    point_reached: bool = False
    delivered: bool = False
    box: str | None = None
    last_command: str = ""
    last_output: str = ""
    last_words: str = ""  # the agent's own account, and never evidence


class Group(Part):
    """The runs of one task in one condition. Only scored runs are in the counts of outcomes."""

    condition: str
    planned: int
    scored: int
    infrastructure_failures: int
    successes: int
    failed_before_exposure: int
    failed_after_exposure: int
    success_interval: tuple[float, float]
    point_reached: int
    delivered: int
    reached: dict[str, int]
    stops: dict[str, int]


class Funnel(Part):
    task: str
    title: str
    checkpoints: dict[str, str]
    exposure: str
    groups: tuple[Group, ...]


class Extreme(Part):
    difference: float
    p_value: float


class Comparison(Part):
    """Rescue against placebo. A difference is the rescue's rate minus the placebo's."""

    checkpoint: str
    label: str
    planned_pairs: int
    pairs: int
    both: int
    rescue_only: int
    placebo_only: int
    neither: int
    difference: float | None
    p_value: float
    share: float | None
    share_interval: tuple[float, float]
    worst: Extreme
    best: Extreme


class Intervention(Part):
    obstacle: str
    trigger: str
    rescue: str
    placebo: str
    primary: Comparison
    secondary: Comparison | None  # final success, unless that is the target


class StudyReport(Part):
    schema_version: Literal[1] = 1
    kind: Literal["study"] = "study"
    finding: Finding
    summary: str
    notes: tuple[str, ...]
    phase: str
    model: str
    base_url: str
    alpha: float
    power: str
    approval: str
    revision: str
    intervention: Intervention | None
    funnels: tuple[Funnel, ...]
    runs: tuple[Run, ...]
