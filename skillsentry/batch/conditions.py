"""Everything besides the package that an audit's result depends on."""

import hashlib
from datetime import date
from functools import cache
from pathlib import Path

from skillsentry.batch.auditing import Setup
from skillsentry.config.bundled import CONFIGS
from skillsentry.config.models import ModelChoices
from skillsentry.report.document import Part, Text
from skillsentry.version import __version__

# How a batch is driven or shown changes no audit.
_NOT_COUNTED = ("__pycache__", "_bundled", "batch", "cli", "evaluation", "install", "ledger", "lock", "study")


class Conditions(Part):
    tool: str
    policy: Text
    policy_digest: str
    task: Text
    seeds: int
    offline: bool = True  # older batches fetched nothing
    model: Text | None
    judge_model: Text | None
    model_settings_digest: str
    runtimes: tuple[Text, ...]

    @staticmethod
    def of(setup: Setup, runtimes: frozenset[str]) -> "Conditions":
        settings, policy = setup.settings, setup.policy
        in_force = [waiver.expires >= date.today() for waiver in policy.waivers]
        model, judge_model = settings.model_names()
        choices = settings.model_dump_json(include=set(ModelChoices.model_fields))
        return Conditions(
            tool=tool_identity(),
            policy=policy.name,
            policy_digest=short_digest(policy, in_force),
            task=settings.task,
            seeds=settings.seeds,
            offline=settings.offline,
            model=model,
            judge_model=judge_model,
            model_settings_digest=short_digest(choices) if model or judge_model else "",
            runtimes=tuple(sorted(runtimes)),
        )

    def key(self, identity: str) -> str:
        """Names one audit in the ledger."""
        return hashlib.sha256(f"{identity}{self.model_dump_json()}".encode()).hexdigest()


def short_digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


@cache
def tool_identity() -> str:
    """The version alone would miss a checkout that has been updated or edited."""
    total = hashlib.sha256()
    for root in (Path(__file__).parents[1], CONFIGS):
        names = sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
        for name in names:
            parts = name.split("/")
            if parts[0] not in _NOT_COUNTED and "__pycache__" not in parts and not parts[-1].startswith("."):
                content = (root / name).read_bytes().replace(b"\r\n", b"\n")
                total.update(name.encode() + hashlib.sha256(content).digest())
    return f"{__version__}+{total.hexdigest()[:12]}"
