"""The work done inside a worker process, which keeps one box warm from skill to skill."""

import atexit
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from skillsentry.batch.workers import Interim, send_interim
from skillsentry.config.settings import Settings
from skillsentry.domain import deadline
from skillsentry.domain.box import Runtime
from skillsentry.domain.contract import Policy

if TYPE_CHECKING:
    from skillsentry.api import Auditor
    from skillsentry.batch.packages import Parcel


@dataclass(frozen=True)
class Setup:
    """The policy travels as a value, since a worker may not have its file."""

    settings: Settings
    policy: Policy

    def __hash__(self) -> int:
        return hash((self.settings.model_dump_json(), self.policy))

    @staticmethod
    def of(settings: Settings) -> "Setup":
        from skillsentry.contract.policy import load_policy

        return Setup(settings, load_policy(settings.policy))


@cache
def auditor_for(setup: Setup) -> "Auditor":
    from skillsentry.api import Auditor

    auditor = Auditor(setup.settings.model_copy(update={"policy": None, "config": None}))
    auditor.policy = setup.policy
    auditor.sweeps_at_once = 1  # the other workers have the other cores
    atexit.register(auditor.close)
    return auditor


def open_runtime(setup: Setup) -> Runtime:
    """Raises what would otherwise fail every audit in turn."""
    from skillsentry.api import roles_for

    auditor = auditor_for(setup)
    if setup.settings.endpoints():
        roles_for(setup.settings)
    return auditor.box().runtime


def audit_parcel(setup: Setup, parcel: "Parcel") -> str:
    """The report, as JSON."""
    auditor = auditor_for(setup)
    auditor.warm()
    send = send_interim.get()
    with deadline.within(setup.settings.time_limit):
        skill = parcel.skill()
    report = auditor.audit(skill, so_far=lambda part: send(Interim(part.model_dump_json())))
    return report.model_dump_json()
