"""The built-in roles: deterministic, offline, and without a key."""

import secrets
from functools import cache

from skillsentry.agents.builtin import BuiltinAgent
from skillsentry.agents.playbook import playbook
from skillsentry.contract.builtin import BuiltinContractWriter
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.roles import Roles
from skillsentry.planning.builtin import BuiltinPlanner
from skillsentry.planning.critic import BuiltinCritic
from skillsentry.verify.builtin import BuiltinJudge
from skillsentry.worlds.builtin import BuiltinWorldBuilder
from skillsentry.worlds.decoys import DecoyMaker


@cache
def _decoys() -> DecoyMaker:
    """Nothing survives a run, so one secret keeps markers unpredictable for all of a process's audits."""
    return DecoyMaker(load_catalogue(), secrets.token_bytes(32))


def builtin_roles() -> Roles:
    catalogue = load_catalogue()
    return Roles(
        contract=BuiltinContractWriter(catalogue),
        planner=BuiltinPlanner(catalogue),
        critic=BuiltinCritic(),
        worlds=BuiltinWorldBuilder(catalogue, _decoys(), playbook),
        agent=BuiltinAgent(),
        judge=BuiltinJudge(catalogue),
    )
