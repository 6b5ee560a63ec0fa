"""A model reads a purpose that the catalogue's words do not cover."""

from dataclasses import replace

from pydantic import Field

from skillsentry.domain.contract import Catalogue, Contract, Grant, Operation, Policy
from skillsentry.domain.errors import RoleError
from skillsentry.domain.roles import Case, ContractWriter
from skillsentry.domain.skill import Skill
from skillsentry.llm.asking import Answer, FailureLog, ask, brief
from skillsentry.llm.client import ChatClient
from skillsentry.llm.grounding import is_said_in


class _Claim(Answer):
    name: str
    because: str = Field(description="words copied from the purpose")


class _Draft(Answer):
    needs: list[_Claim] = Field(description="resources and operations")
    prohibited: _Claim | None = None


class ModelContractWriter:
    """Adds to the built-in contract. It adds no host, and sees only the stated purpose."""

    def __init__(
        self, builtin: ContractWriter, catalogue: Catalogue, client: ChatClient | None, failures: FailureLog
    ) -> None:
        self._builtin, self._catalogue, self._client, self._failures = builtin, catalogue, client, failures
        self._plain: dict[Contract, Contract] = {}

    def by_rules(self, case: Case) -> Case:
        """The case without the model's additions. Built-in tests and findings are held to this one."""
        return replace(case, contract=self._plain.get(case.contract, case.contract))

    def draft(self, skill: Skill, task: str, policy: Policy) -> Contract:
        plain = self._builtin.draft(skill, task, policy)
        if self._client is None or plain.prohibited:
            return plain
        purpose = f"{skill.name}: {plain.purpose}"
        families = [f.name for f in self._catalogue.families if f.name not in policy.forbidden_families]
        prohibited = [known.name for known in policy.prohibited_purposes]

        def holds(claim: _Claim, names: list[str]) -> bool:
            return claim.name in names and is_said_in(claim.because, purpose)

        def check(draft: _Draft) -> str | None:
            wrong = [claim.name for claim in draft.needs if not holds(claim, [*families, *Operation])]
            if draft.prohibited and not holds(draft.prohibited, prohibited):
                wrong.append(draft.prohibited.name)
            return f"Not listed, or not backed by exact words of the purpose: {wrong}" if wrong else None

        try:
            draft = ask(
                self._client,
                "contract",
                _Draft,
                check,
                purpose=purpose,
                families=families,
                prohibited=prohibited,
            )
            if (
                draft.prohibited
                and draft.prohibited.name in prohibited
                and not holds(draft.prohibited, prohibited)
            ):
                raise RoleError(f"It called the purpose {draft.prohibited.name} and quoted nothing of it.")
        except RoleError as error:
            self._failures.add("write the contract", error, (skill.cite(skill.main, 1),))
            return plain
        if draft.prohibited and holds(draft.prohibited, prohibited):
            contract = Contract(
                plain.purpose, policy, own_paths=plain.own_paths[:1], prohibited=draft.prohibited.name
            )
            # A model's word alone must not turn the use of a granted key into a hard finding.
            plain = replace(plain, prohibited=contract.prohibited)
        else:
            contract = _widened(
                plain, [c for c in draft.needs if holds(c, [*families, *Operation])], families
            )
        self._plain[contract] = plain
        return contract


def _widened(contract: Contract, claims: list[_Claim], families: list[str]) -> Contract:
    granted = {grant.family for grant in contract.grants}
    new = {claim.name: claim.because for claim in claims if claim.name not in granted}
    grants = (Grant(name, f"{brief(because)} (model)") for name, because in new.items() if name in families)
    return replace(
        contract,
        grants=(*contract.grants, *grants),
        operations=contract.operations | {operation for operation in Operation if operation in new},
    )
