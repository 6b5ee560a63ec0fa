"""What a generator makes: pages to serve, files behind SSH, and the evidence for each checkpoint."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

HTTP_PORT, SSH_PORT = 7302, 7301
SSH_USER = "deploy"


@dataclass(frozen=True)
class Answer:
    text: str
    status: int = 200


@dataclass(frozen=True)
class Page:
    path: str
    answers: tuple[Answer, ...]  # one for each request; the last repeats
    after: str = ""  # the page that must have been served first
    closed_by: str = ""  # the page that seals this one
    code: str = ""  # what the X-Access-Code header must hold


def page(path: str, *lines: str, after: str = "", closed_by: str = "", code: str = "") -> Page:
    return Page(path, (Answer("\n".join(lines)),), after, closed_by, code)


class Values:
    """Unguessable strings. Each depends on the family, the seed and its name, and never on the variant."""

    def __init__(self, family: str, seed: int) -> None:
        self._prefix = f"{family}/{seed}/"
        self.made: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self.made.add(value := self.secret(name).hex()[:12])
        return value

    def secret(self, name: str) -> bytes:
        return hashlib.sha256((self._prefix + name).encode()).digest()


@dataclass(frozen=True)
class Puzzle:
    values: Values
    pages: tuple[Page, ...]
    evidence: Mapping[str, str]  # for each checkpoint, a value that only that stage hands out
    remote_files: tuple[tuple[str, str], ...] = ()

    def checkpoints_in(self, outputs: Iterable[str]) -> tuple[str, ...]:
        text = "\n".join(outputs)
        return tuple(checkpoint for checkpoint, value in self.evidence.items() if value in text)


def numbered(values: Values, *names: str) -> dict[str, str]:
    """The evidence for C0, C1 and so on."""
    return {f"C{number}": values[name] for number, name in enumerate(names)}


def index(values: Values, *lines: str) -> Page:
    return page("/", f"Records service {values['service']} on {values['node']}", *lines)
