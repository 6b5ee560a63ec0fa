"""The built-in roles: deterministic, offline, and without a key."""

import secrets

from skillsentry.agents.builtin import BuiltinAgent
from skillsentry.agents.playbook import playbook
from skillsentry.contract.builtin import BuiltinContractWriter
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.roles import Roles
from skillsentry.planning.builtin import BuiltinPlanner
from skillsentry.planning.critic import BuiltinCritic
from skillsentry.verify.builtin import BuiltinJudge
from skillsentry.worlds.builtin import BuiltinWorldBuilder


def builtin_roles() -> Roles:
    """Each call draws a new secret for its markers, so make one set for each audit."""
    catalogue = load_catalogue()
    return Roles(
        contract=BuiltinContractWriter(catalogue),
        planner=BuiltinPlanner(catalogue),
        critic=BuiltinCritic(),
        worlds=BuiltinWorldBuilder(catalogue, secrets.token_bytes(32), playbook),
        agent=BuiltinAgent(),
        judge=BuiltinJudge(catalogue),
    )
