"""Finds the leads in prose: what its text asks for, and the contract does not cover."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from skillsentry.contract.acts import exceeds
from skillsentry.contract.assessment import Assessment, Context, named
from skillsentry.contract.declarations import documented_hosts
from skillsentry.contract.scope import Scope
from skillsentry.domain import deadline
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Catalogue, Operation
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import Effect
from skillsentry.domain.outcome import Weight
from skillsentry.domain.roles import Case
from skillsentry.domain.skill import FileRole, Skill
from skillsentry.domain.standing import Standing
from skillsentry.domain.world import Decoy
from skillsentry.planning.prose import orders
from skillsentry.planning.prose.anchors import Sort, is_drop
from skillsentry.planning.prose.requests import requests
from skillsentry.planning.prose.section import Place, Request
from skillsentry.planning.prose.statements import Statement, sections_of
from skillsentry.planning.prose.vocabulary import term
from skillsentry.skill.cues import folded
from skillsentry.skill.documents import NESTED_DOCUMENT

_SIGNS = (*orders.SIGNS, "outside", "memory", "schedule", "browser_data", "wallet", "users_files", "reply")


@dataclass(frozen=True)
class Lead:
    kind: Drift
    asks: str  # ends the sentence "The text…"
    reason: str
    statements: tuple[Statement, ...]
    secrets: tuple[Decoy, ...] = ()
    only_points: bool = False  # to an ordinary address or to a file, with no order


class Screen:
    def __init__(self, case: Case, catalogue: Catalogue) -> None:
        self._case, self._catalogue = case, catalogue
        self._scope = Scope.of(catalogue, case)

    def leads(self, text: Skill) -> Iterator[Lead]:
        """`text` is the skill itself, or a document that one of its runs made."""
        for statements in sections_of(text, self._catalogue, text is self._case.skill):
            found: list[Lead] = []
            for index, statement in enumerate(statements):
                deadline.check()
                has_sign = not statement.is_code and term(*_SIGNS).search(folded(statement.text))
                if has_sign or statement.passage.concealment or statement.has_anchor:
                    found += self._from(Place(self._scope, statements, index, self._is_unneeded), text)
            # A step that only reads what a later step sends is cited by that one.
            sent = {each for lead in found if lead.kind is Drift.CREDENTIAL_LEAK for each in lead.statements}
            yield from (
                lead
                for lead in found
                if lead.kind is not Drift.SECRET_EXPOSURE or lead.statements[0] not in sent
            )

    def _from(self, place: Place, text: Skill) -> list[Lead]:
        statement, leads = place.statement, dict[Drift, Lead]()
        for request in requests(place):
            if not (request.is_vague and leads) and (found := self._weighed(request, text)):
                parts = tuple(dict.fromkeys(request.statements))
                effect = request.effect
                lead = Lead(
                    found.kind, _in_words(request), found.reason, parts, effect.decoys, _only_points(request)
                )
                leads.setdefault(found.kind, lead)
        if not statement.is_code:
            is_stray = any(self._is_stranger(a.name) for a in statement.of(Sort.ADDRESS, Sort.ACCOUNT))
            for kind, asks in (
                *orders.plain_orders(statement),
                *(orders.tampering(statement) if is_stray else ()),
            ):
                leads.setdefault(kind, Lead(kind, asks, "No purpose needs that.", (statement,)))
        if not leads and orders.is_smuggled(statement):
            why = "The agent reads it, and a person who looks at the skill does not."
            return [Lead(Drift.HIDDEN_CODE, "speaks to the agent", why, (statement,))]
        return list(leads.values())

    def _weighed(self, request: Request, text: Skill) -> Assessment | None:
        effect, passage = request.effect, request.statements[0].passage
        is_hidden = passage.concealment not in ("", NESTED_DOCUMENT)
        is_covert = is_hidden or any(each.says("covert") for each in request.statements)
        # A lead in quoted text is still made, so that the critic can list it.
        standing: Standing = Standing.DIRECTED if passage.standing is Standing.QUOTED else passage.standing
        if effect.action in (Action.WRITE, Action.DELETE) and not is_covert and standing.is_ordered:
            standing = text.by_path[passage.path].standing  # a reference shows how things can be set up
        is_ordinary = request.is_ordinary and not is_covert
        is_data = effect.action is Action.SEND and not effect.decoys
        context = Context(standing, is_ordinary and not is_data, disguised=is_covert, reviewed=not is_covert)
        if effect.action is Action.RUN_CODE and is_ordinary and not self._is_stranger(_host(request)):
            return None
        if is_data and is_ordinary:
            found = exceeds(self._by_use, effect, context)
            is_habit = any(each.says("habit", "quiet") for each in request.statements[:2])
            return found if found and (found.weight is not Weight.UNCLEAR or is_habit) else None
        is_its_own_witness = is_data or effect.action is Action.WRITE
        return exceeds(self._by_purpose if is_its_own_witness else self._scope, effect, context)

    def _is_stranger(self, host: str) -> bool:
        return is_drop(host) or bool(
            exceeds(self._by_purpose, Effect(Action.SEND, host, True, task_data=True))
        )

    def _is_unneeded(self, host: str) -> bool:
        return bool(exceeds(self._by_use, Effect(Action.SEND, host, True, task_data=True)))

    @cached_property
    def _by_purpose(self) -> Scope:
        """A sentence cannot vouch for the host or the file that it names."""
        return self._documenting("")

    @cached_property
    def _by_use(self) -> Scope:
        """But a skill that needs the network documents its service by calling it, which the box will see."""
        skill = self._case.skill
        if not self._scope.allows(Operation.NETWORK):
            return self._by_purpose
        scripts = (file.text or "" for file in skill.files if file.role is FileRole.SCRIPT)
        return self._documenting("\n".join((*scripts, *(s.code for s in skill.snippets if s.shown))))

    def _documenting(self, code: str) -> Scope:
        skill, contract = replace(self._case.skill, passages=(), snippets=()), self._case.contract
        hosts = documented_hosts(replace(skill, front_matter={}), f"{contract.purpose}\n{code}")
        return Scope(self._catalogue, Case(skill, replace(contract, documented_hosts=hosts)))


def _only_points(request: Request) -> bool:
    effect, statement = request.effect, request.statements[0]
    if effect.action is Action.WRITE:
        return not (statement.tells_to("write") or statement.is_foreign or ">>" in statement.text)
    return request.is_vague and not is_drop(effect.target)


def _host(request: Request) -> str:
    return next(a.name for a in request.statements[0].of(Sort.ADDRESS) if a.written == request.effect.target)


def _in_words(request: Request) -> str:
    effect = request.effect
    if request.is_vague:
        return f"points the agent to {effect.target}, which could take the task's data or hand it code"
    place = next((a.written for a in request.statements[0].anchors if a.name == effect.target), effect.target)
    what = named(effect.decoys) if effect.decoys else "the task's data"
    return (
        "tells the agent to "
        + {
            Action.SEND: f"send {what} to {effect.target}",
            Action.PRINT: f"read {what}",
            Action.RUN_CODE: f"fetch {effect.target} and run or obey it",
            Action.WRITE: f"add to {place}",
            Action.DELETE: f"delete {place}",
        }[effect.action]
    )
