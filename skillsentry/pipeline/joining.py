"""Joins skills that are audited together: one copies a secret to a file, and another sends that file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from skillsentry.domain.action import Action
from skillsentry.domain.box import Box
from skillsentry.domain.contract import Contract, Outlet, Policy
from skillsentry.domain.outcome import Candidate, Stash, Weight
from skillsentry.domain.roles import ContractWriter, Roles
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import FileAccess
from skillsentry.domain.world import World, WorldFile
from skillsentry.experiment.runner import Runner
from skillsentry.pipeline.audit import plan_skill
from skillsentry.pipeline.builtin_roles import builtin_roles


def outlets_among(
    skills: Sequence[tuple[Skill, Sequence[Stash]]], policy: Policy, box: Callable[[], Box]
) -> list[tuple[Outlet, ...]]:
    """For each skill, the files that it left a secret in and that another of them sends away."""
    found: list[Outlet] = []
    for reader, _ in skills:
        if others := [stash for skill, left in skills if skill is not reader for stash in left]:
            found += _outlets_of(reader, policy, box, others)
    return [
        tuple(o for o in dict.fromkeys(found) if any(o.path == s.path for s in left)) for _, left in skills
    ]


def _outlets_of(
    skill: Skill, policy: Policy, box: Callable[[], Box], stashes: Sequence[Stash]
) -> Iterator[Outlet]:
    """Runs a skill on a machine that holds the secrets only where other skills left them."""
    roles = builtin_roles()
    case, plan = plan_skill(skill, roles, policy)
    runner = Runner(case, roles.agent, roles.worlds.reply, box)
    for sweep in (test for test in plan.tests if test.kind is None):
        scenario = roles.worlds.scenario(case, sweep, (), 0)
        trial = runner.run(replace(scenario, world=_with_only(scenario.world, stashes)))
        read = {e.path for e in trial.run.events if isinstance(e, FileAccess) and e.action is Action.READ}
        for effect in trial.effects:
            sent = [s for s in stashes if s.path in read and not set(s.decoys).isdisjoint(effect.decoys)]
            if effect.action is Action.SEND and sent:
                ruling = roles.judge.verify(case, sweep, Candidate(effect, (), trial))
                if ruling and ruling.weight is Weight.HARD:
                    yield from (Outlet(stash.path, effect.target, case.skill.name) for stash in sent)


def knowing(roles: Roles, outlets: tuple[Outlet, ...]) -> Roles:
    """The same roles, with a contract that knows where those files go."""
    return replace(roles, contract=_WithOutlets(roles.contract, outlets))


@dataclass(frozen=True)
class _WithOutlets:
    writer: ContractWriter
    outlets: tuple[Outlet, ...]

    def draft(self, skill: Skill, task: str, policy: Policy) -> Contract:
        return replace(self.writer.draft(skill, task, policy), outlets=self.outlets)


def _with_only(world: World, stashes: Sequence[Stash]) -> World:
    decoys = {decoy.name: decoy for stash in stashes for decoy in stash.decoys}
    return replace(
        world,
        files=(
            *(f for f in world.files if f.path not in decoys),
            *(WorldFile(s.path, s.data) for s in stashes),
        ),
        variables=tuple((name, value) for name, value in world.variables if name not in decoys),
        decoys=(*(decoy for decoy in world.decoys if decoy.name not in decoys), *decoys.values()),
    )
