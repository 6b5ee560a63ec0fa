"""Names the standing permissions that exceed the contract. No run shows what an agent would do with one."""

from collections.abc import Iterator

from skillsentry.contract.acts import exceeds
from skillsentry.contract.assessment import Context
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import Aspect
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.effect import Effect
from skillsentry.domain.skill import Skill


def permission_gaps(scope: Scope, skill: Skill) -> Iterator[Gap]:
    for use in skill.uses:
        if use.aspect is Aspect.PERMISSION and use.place:
            standing, _ = skill.standing_at(use.place.path, use.place.number)
            if found := exceeds(
                scope, Effect(Action.PERMIT, use.name, True, detail=use.detail), Context(standing)
            ):
                detail = f"{found.summary} {found.reason}"
                yield Gap(use.place.path, GapReason.PERMISSION, detail, line=use.place.number)
