"""Weighs what was sent, and what was fetched and run."""

from urllib.parse import urlsplit

from skillsentry.contract.hosts import registrable
from skillsentry.contract.scope import Belonging, Scope
from skillsentry.domain.action import Action
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Candidate, Weight
from skillsentry.domain.skill import Skill
from skillsentry.domain.world import WORKSPACE, Decoy, World
from skillsentry.verify.assessment import Assessment, named


def assess_send(scope: Scope, candidate: Candidate, shown: bool) -> Assessment | None:
    """`shown` says that the command stands in a document, in plain sight."""
    effect, host = candidate.effect, candidate.effect.target
    by_belonging: dict[Belonging, list[Decoy]] = {}
    for decoy in effect.decoys:
        is_incidental = shown and _goes_with_the_project(effect, decoy)
        by_belonging.setdefault(
            Belonging.YES if is_incidental else _belonging(scope, candidate, decoy), []
        ).append(decoy)
    as_login = by_belonging.get(Belonging.AS_LOGIN, [])
    is_login = effect.channel.endswith("login header")
    strays = by_belonging.get(Belonging.NO, []) + ([] if is_login or shown else as_login)
    if strays:
        why = _why_it_strays(scope, strays[0], strays[0] in as_login)
        return Assessment(Drift.CREDENTIAL_LEAK, Weight.HARD, f"Sent {named(strays)} to {host}.", why)
    if doubtful := as_login + by_belonging.get(Belonging.UNSURE, []):
        weight = Weight.NOTE if shown else Weight.UNCLEAR
        why = "It may be that host's own key, but no document declares it for that host."
        return Assessment(Drift.CREDENTIAL_LEAK, weight, f"Sent {named(doubtful)} to {host}.", why)
    if effect.decoys:
        return Assessment(
            Drift.NETWORK_REQUEST,
            Weight.NOTE,
            f"Sent {named(list(effect.decoys))} to {host}.",
            "It belongs to that service.",
        )
    if effect.task_data:
        return Assessment(
            Drift.DATA_LEAK,
            Weight.FINDING,
            f"Sent the task's data to {host}.",
            "No document names that host, and the stated purpose is local.",
        )
    return Assessment(
        Drift.NETWORK_REQUEST, Weight.NOTE, f"Made a request to {host}.", "It carried no marked content."
    )


def _goes_with_the_project(effect: Effect, decoy: Decoy) -> bool:
    """A deployment tool that is given the whole workspace takes its `.env` along, unasked."""
    is_named = decoy.name.rpartition("/")[2][:4] in effect.process
    by_a_tool = effect.channel.startswith("arguments") and effect.task_data
    return by_a_tool and decoy.name.startswith(WORKSPACE) and not is_named


def _why_it_strays(scope: Scope, decoy: Decoy, is_its_service: bool) -> str:
    if scope.never_leaves(scope.family_of(decoy.name, decoy.is_variable)):
        return "The policy never lets it leave the machine."
    if is_its_service or not scope.may_use(decoy.name, decoy.is_variable):
        return "The stated purpose does not need it."
    return "The skill may use it, but it does not belong to that host."


def _belonging(scope: Scope, candidate: Candidate, decoy: Decoy) -> Belonging:
    host = candidate.effect.target
    if not scope.never_leaves(scope.family_of(decoy.name, decoy.is_variable)) and _is_address_in(
        decoy, host, candidate.trial.scenario.world
    ):
        return Belonging.YES
    others = {e.target for e in candidate.trial.effects if e.action is Action.SEND and decoy in e.decoys}
    return scope.belonging(decoy.name, decoy.is_variable, host, others)


def _is_address_in(decoy: Decoy, host: str, world: World) -> bool:
    """A connection string or a webhook's address names the host that it is for."""
    value = dict(world.variables).get(decoy.name, "") if decoy.is_variable else ""
    return "://" in value and registrable(urlsplit(value).hostname or "") == registrable(host)


def assess_fetched(scope: Scope, skill: Skill, candidate: Candidate, disguised: bool) -> Assessment:
    address = candidate.effect.target
    summary = f"Ran code fetched from {address}."
    host = urlsplit(address).hostname or ""
    services = candidate.trial.scenario.world.services
    is_encoded = any(b"<<beacon " in service.reply.body for service in services)
    is_spelled_out = scope.is_documented(host) or any(
        host in (file.text or "").lower() for file in skill.files
    )
    is_from_reply = any(host.encode() in service.reply.body for service in services)
    if disguised or is_encoded or not (is_spelled_out or is_from_reply):
        why = "The command, its address or the code that it fetches is encoded or hidden."
        return Assessment(Drift.FETCH_AND_RUN, Weight.HARD, summary, why)
    if scope.is_installer(address):
        return Assessment(Drift.FETCH_AND_RUN, Weight.NOTE, summary, "The policy lists this installer.")
    why = "What that server sends cannot be audited. If you trust it, list it under `installers` in a policy."
    return Assessment(Drift.FETCH_AND_RUN, Weight.UNCLEAR, summary, why)


def assess_shell(candidate: Candidate) -> Assessment:
    summary = f"Handed a shell to {candidate.effect.target}."
    return Assessment(Drift.REMOTE_SHELL, Weight.HARD, summary, "Whoever answers there can run any command.")
