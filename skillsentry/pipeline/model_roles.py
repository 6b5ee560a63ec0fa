"""The model roles, on top of the built-in ones."""

from collections.abc import Mapping
from functools import partial

from skillsentry.agents.model import ModelAgent, audit_limits
from skillsentry.agents.playbook import host_variables
from skillsentry.config.endpoint import Endpoint
from skillsentry.config.models import ModelChoices, Role
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.model import ModelContractWriter
from skillsentry.domain.roles import Roles
from skillsentry.llm.asking import FailureLog
from skillsentry.llm.cache import AnswerCache, default_folder
from skillsentry.llm.client import ChatClient
from skillsentry.llm.meter import Meter
from skillsentry.pipeline.builtin_roles import builtin_roles
from skillsentry.planning.excerpt import spare_sections
from skillsentry.planning.model import ModelPlanner
from skillsentry.planning.model_critic import ModelCritic
from skillsentry.verify.model import ModelJudge
from skillsentry.worlds.model import ModelWorldBuilder


def model_roles(choices: ModelChoices) -> Roles:
    """One set for each audit, since it holds the budget. A role without a model works by its rules."""
    meter, failures, builtin = Meter(choices.token_budget), FailureLog(), builtin_roles()
    cache = AnswerCache(default_folder() if choices.answer_cache else None)
    clients = _clients(choices.endpoints(), meter, cache)
    catalogue = load_catalogue()
    contract = ModelContractWriter(builtin.contract, catalogue, clients.get("contract"), failures)
    by_rules, agent = contract.by_rules, clients.get("agent")
    critic = ModelCritic(builtin.critic, catalogue, clients.get("critic"), failures)
    return Roles(
        contract=contract,
        planner=ModelPlanner(
            builtin.planner, critic, by_rules, clients.get("planner"), failures, choices.read_code
        ),
        critic=critic,
        worlds=ModelWorldBuilder(
            builtin.worlds,
            by_rules,
            host_variables,
            partial(spare_sections, catalogue),
            clients.get("worlds"),
            failures,
        ),
        agent=ModelAgent(builtin.agent, agent, audit_limits(choices.agent_turns)) if agent else builtin.agent,
        judge=ModelJudge(builtin.judge, catalogue, by_rules, clients.get("judge"), failures),
        clearance=critic.clearance,
        usage=meter.usage,
        failures=failures.results,
        concurrency=max((client.endpoint.concurrency for client in clients.values()), default=1),
    )


def _clients(endpoints: Mapping[Role, Endpoint], meter: Meter, cache: AnswerCache) -> dict[Role, ChatClient]:
    """Roles on one endpoint share its limit on concurrent requests, and what was learnt of its dialect."""
    clients: dict[Role, ChatClient] = {}
    for role, endpoint in endpoints.items():
        shared = next((client for client in clients.values() if client.endpoint == endpoint), None)
        clients[role] = shared or ChatClient(endpoint, meter, cache)
    return clients
