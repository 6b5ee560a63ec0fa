"""The names of the whole pipeline and of its ablations. The values are public."""

from enum import StrEnum


class Variant(StrEnum):
    FULL = "full"
    STATIC_ONLY = "static-only"
    DYNAMIC_ONLY = "dynamic-only"
    NO_CRITIC = "no-critic"
    NO_GROUNDING = "no-source-grounding"
    NO_HONEY = "no-honey-resources"
    NO_DIFFERENTIAL = "no-differential"
    NO_VERIFIER = "no-verifier"
    NO_REVIEW = "no-dual-use-review"
