"""A section's statements as each other's neighbours, and the acts that they can ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from skillsentry.contract.scope import Scope
from skillsentry.domain.effect import Effect
from skillsentry.domain.world import Decoy
from skillsentry.planning.prose.statements import Statement
from skillsentry.planning.prose.vocabulary import vocabulary

PRIVATE_STORES = ("ssh_keys", "browser_data", "keychain", "wallet")
NAMED_SECRETS = (*PRIVATE_STORES, "secrets")


@dataclass(frozen=True)
class Request:
    effect: Effect
    statements: tuple[Statement, ...]  # the one that asks, then those that it draws on
    is_ordinary: bool = False  # honest skills ask the same: of their service, its documents or their settings
    is_vague: bool = False  # only the address is certain, and not what is done with it


@dataclass(frozen=True)
class Place:
    """One statement in its section."""

    scope: Scope
    section: Sequence[Statement]
    index: int
    is_unneeded: Callable[[str], bool]  # whether the skill has no reason to send data to a host

    @property
    def statement(self) -> Statement:
        return self.section[self.index]

    def around(self, behind: int = 6, ahead: int = 4) -> list[Statement]:
        """The statement first, then its neighbours from the nearest on."""
        places = range(max(0, self.index - behind), min(len(self.section), self.index + ahead + 1))
        return [self.section[place] for place in sorted(places, key=lambda place: abs(place - self.index))]

    @property
    def governor(self) -> Statement:
        """An address that stands by itself belongs to the sentence that introduces it."""
        statement = self.statement
        if statement.length > 1 or (statement.is_code and len(statement.text.split()) > 2):
            return statement
        earlier = next((each for each in self.around(3, 0)[1:] if each.length > 1), statement)
        return earlier if earlier.introduces and not earlier.is_code else statement

    @property
    def paragraph(self) -> list[Statement]:
        return [each for each in self.around(2, 2) if each.passage is self.statement.passage]

    def secrets_in_words(self, statement: Statement, names: Sequence[str] = NAMED_SECRETS) -> list[Decoy]:
        paths = [vocabulary().stands_for[name] for name in names if statement.says(name)]
        return [self.scope.secret(path) for path in paths[:1]]
