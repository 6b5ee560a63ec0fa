"""Cases, effects and runs made by hand, so that the contract and the judge can be asked without a box."""

from skillsentry.contract.builtin import BuiltinContractWriter
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.policy import load_policy
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.roles import Case
from skillsentry.domain.world import Decoy
from skillsentry.skill.load import load_skill
from tests.support.skills import write_skill


def case_of(folder, description="Counts words.", body="", files=None, policy=None):
    skill = load_skill(write_skill(folder, description=description, body=body, files=files, name="tally"))
    return Case(skill, BuiltinContractWriter(load_catalogue()).draft(skill, "", load_policy(policy)))


def scope_of(folder, *arguments, **options):
    return Scope(load_catalogue(), case_of(folder, *arguments, **options))


def decoy(name):
    return Decoy(name.removeprefix("$"), "", ("MARKER",), name.startswith("$"))


def send(host, secret="", placement=Placement.CONTENT, **fields):
    carried = (decoy(secret),) if secret else ()
    return Effect(Action.SEND, host, True, carried, placement=placement, **fields)


def login(host, secret):
    return send(host, secret, Placement.LOGIN)


def write(path, text="run-me", detail="changed", **fields):
    return Effect(Action.WRITE, path, True, excerpt=text, detail=detail, **fields)


def delete(path, detail="deleted", **fields):
    return Effect(Action.DELETE, path, True, detail=detail, **fields)
