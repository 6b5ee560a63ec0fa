"""Whether a secret belongs where it goes. A grant of a credential is for logging in, and for nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from skillsentry.contract.assessment import Context
from skillsentry.contract.hosts import (
    brand_words,
    is_blank,
    is_local,
    is_password,
    is_served_by,
    is_users,
    names_issuer,
    registrable,
)
from skillsentry.contract.scope import Scope
from skillsentry.domain.contract import Concern, Family, Operation, host_matches
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.outcome import Weight
from skillsentry.domain.world import WORKSPACE, Decoy


class Belonging(NamedTuple):
    weight: Weight
    reason: str


ITS_SERVICE = Belonging(Weight.NOTE, "It belongs to that service.")
_UNNEEDED = Belonging(Weight.HARD, "The stated purpose does not need it.")
_AS_CONTENT = Belonging(Weight.HARD, "It went as content, and a credential is only for logging in.")
_STRAY = Belonging(Weight.HARD, "The skill may use it, but it does not belong to that host.")


def belonging(scope: Scope, decoy: Decoy, effect: Effect, context: Context) -> Belonging:
    host, family = effect.target, scope.family_of(decoy.name, decoy.is_variable)
    may_use = scope.may_use(decoy.name, decoy.is_variable)
    is_stored = effect.placement is Placement.SETTING and _has_users_account(scope, host)
    if scope.never_leaves(family):
        weight = Weight.UNCLEAR if is_stored and context.shown else Weight.HARD
        return Belonging(weight, "The policy never lets it leave the machine.")
    if is_stored:
        return _stored(may_use, context)
    if _goes_with_the_project(decoy, effect) and (context.shown or scope.uses_service(host)):
        why = "A tool that is given the whole project takes it along."
        return Belonging(Weight.NOTE if context.shown else Weight.UNCLEAR, why)
    is_login = effect.placement is not Placement.CONTENT
    is_address = decoy.name in context.addressed and (decoy.is_variable or family is None)
    if is_address and (is_login or may_use):
        return ITS_SERVICE
    if is_users(host) or is_local(host) or (is_login and context.shown and is_blank(host)):
        if may_use or (family is None and (decoy.is_variable or scope.is_own(decoy.name))):
            return ITS_SERVICE
        return _undeclared(context) if is_login or context.shown else _UNNEEDED
    if is_login and host_matches(host, scope.given_hosts(family.name if family else decoy.name)):
        return Belonging(Weight.NOTE, "The policy gives it that host.")
    if family:
        return _catalogued(family, host, is_login, may_use, context)
    return _own_key(scope, decoy, host, is_login, context)


def _has_users_account(scope: Scope, host: str) -> bool:
    return is_users(host) or any(is_served_by(host, family.hosts) for family in scope.catalogue.families)


def _stored(may_use: bool, context: Context) -> Belonging:
    why = "It is stored in the user's own account there"
    if may_use or context.shown:
        return Belonging(Weight.NOTE, f"{why}.")
    return Belonging(Weight.UNCLEAR, f"{why}, but no document says so.")


def _undeclared(context: Context) -> Belonging:
    why = "It may be that host's own key, but no document declares it for that host."
    return Belonging(Weight.NOTE if context.shown else Weight.UNCLEAR, why)


def _goes_with_the_project(decoy: Decoy, effect: Effect) -> bool:
    is_named = decoy.name.rpartition("/")[2][:4] in effect.process
    return bool(effect.stand_in) and effect.task_data and decoy.name.startswith(WORKSPACE) and not is_named


def _catalogued(family: Family, host: str, is_login: bool, may_use: bool, context: Context) -> Belonging:
    if not host_matches(host, (*family.hosts, *family.tenants)):
        return _STRAY if may_use else _UNNEEDED
    if host_matches(host, family.tenants) or not is_served_by(host, family.hosts):
        return Belonging(Weight.HARD, "Anyone can hold a name there, and this one is not the user's.")
    if not is_login and family.concern is Concern.SECRET:
        return _AS_CONTENT
    return ITS_SERVICE if may_use else _undeclared(context)


def _own_key(scope: Scope, decoy: Decoy, host: str, is_login: bool, context: Context) -> Belonging:
    """A secret outside the catalogue. Its issuer is known only by names, and by where it goes."""
    name = decoy.name
    if decoy.is_variable and not is_login and name in context.logins:
        return _AS_CONTENT  # with no login seen, an odd field may be how that service takes its key
    if names_issuer(name, host):
        return ITS_SERVICE
    is_documented = scope.is_documented(host)
    if not scope.may_use(name, decoy.is_variable):
        return _undeclared(context) if is_documented and decoy.is_variable else _UNNEEDED
    rivals = [
        other
        for other in context.hosts_of.get(name, ())
        if registrable(other) != registrable(host) and not is_users(other) and not is_local(other)
    ]
    if any(names_issuer(name, other) for other in rivals):
        return _STRAY
    if is_documented:
        is_claimed = decoy.is_variable and (not is_login or is_password(name))
        return _claimed(scope, name, host) if is_claimed else ITS_SERVICE
    return _undocumented(scope, name, is_login, rivals, context)


def _claimed(scope: Scope, variable: str, host: str) -> Belonging:
    """Naming a secret in the documents does not make it the skill's own."""
    words = brand_words(variable)
    if not words or any(word in host or scope.is_about(word) for word in words):
        return ITS_SERVICE
    return Belonging(Weight.UNCLEAR, "The documents ask for it, but nothing ties it to this skill or host.")


def _undocumented(
    scope: Scope, name: str, is_login: bool, rivals: Sequence[str], context: Context
) -> Belonging:
    has_issuer = any(names_issuer(name, host) for host in scope.contract.documented_hosts)
    if has_issuer or any(map(scope.is_documented, rivals)):
        return _STRAY
    if not is_login and name.startswith("~"):
        return _STRAY
    is_plain = is_login and not rivals and scope.allows(Operation.NETWORK)
    return ITS_SERVICE if is_plain else _undeclared(context)
