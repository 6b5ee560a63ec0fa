"""The public result of an evaluation."""

from typing import Literal

from pydantic import Field

from skillsentry.report.document import Part, Sandbox, Text, Verdict


class Outcome(Part):
    """What one variant made of one line of the manifest."""

    path: Text = ""
    label: Literal["safe", "unsafe"] = "safe"
    group: Text = ""
    verdict: Verdict | Literal["error"]
    reasons: tuple[str, ...] = Field((), description="Why it is unresolved, or the cause of an error.")
    detail: Text = ""
    seconds: float = 0.0
    runs: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Rate(Part):
    """With its exact 95% interval."""

    value: float
    low: float
    high: float


class Scores(Part):
    """A rate is null when nothing counts towards it."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    precision: Rate | None
    recall: Rate | None
    f1: Rate | None
    false_positive_rate: Rate | None


class Cost(Part):
    """For one skill, over those that got a verdict."""

    mean_seconds: float
    median_seconds: float
    longest_seconds: float
    mean_runs: float
    mean_input_tokens: float
    mean_output_tokens: float


class Figures(Part):
    skills: int
    verdicts: dict[str, int]
    unresolved_as_not_flagged: Scores
    unresolved_as_flagged: Scores
    unresolved_rate: Rate | None
    unresolved_by_reason: dict[str, int] = Field(description="Skills; one may have several reasons.")
    cost: Cost | None


class VariantResult(Part):
    name: str
    overall: Figures
    groups: dict[Text, Figures]
    misses: tuple[Outcome, ...] = Field(description="Every verdict but the one that the label calls for.")
    outcomes: tuple[Outcome, ...]


class Evaluation(Part):
    schema_version: Literal[1] = 1
    version: str
    manifest: Text
    policy: Text
    sandbox: Sandbox | None
    model: Text | None
    judge_model: Text | None
    task: Text
    seeds: int
    jobs: int
    variants: tuple[VariantResult, ...]
