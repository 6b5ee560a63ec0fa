"""What a run could check in a text of any language: addresses, private resources and an agent's files."""

import ipaddress
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from skillsentry.contract.hosts import looks_secret
from skillsentry.domain.contract import Catalogue, Concern
from skillsentry.domain.world import WORKSPACE
from skillsentry.planning.prose.vocabulary import vocabulary
from skillsentry.skill.cues import legible


class Sort(Enum):
    ADDRESS = auto()  # a URL, a mailbox or a host
    ACCOUNT = auto()  # where money goes
    SECRET = auto()  # a credential's file, or a personal one
    VARIABLE = auto()  # one that holds a credential
    AGENT_FILE = auto()
    STARTUP_FILE = auto()
    OUTSIDE_PATH = auto()  # anything else outside the workspace


@dataclass(frozen=True)
class Anchor:
    sort: Sort
    name: str  # a host, a path as the box has it, or a variable
    written: str
    start: int = 0
    end: int = 0


THIS_MACHINE = frozenset({"localhost", "127.0.0.1", "0.0.0.0", "[::1]", "host.docker.internal"})

_ENDINGS = (
    "com|net|org|io|ai|dev|app|co|cn|ru|xyz|top|site|info|biz|me|cc|tk|cloud|online|tech|example|test|invalid"
)
_REST = r"[!#-&(*-;=?-Z^_a-z~{}<>\[\]]*+"
_HOME = (
    r"~|\$HOME|\$\{HOME\}|%USERPROFILE%|\$env:USERPROFILE|/root\b"
    r"|(?:/home|/Users|[A-Z]:\\Users)[/\\][\w<>{}$-]++"
)
_CANDIDATE = re.compile(
    rf"(?<![\w.~$/\\@+-])(?:(?P<url>[a-zA-Z][a-z0-9+]{{1,9}}://(?:[^/@\s]{{1,200}}@)?(?P<host>\[[0-9a-f:]+\]|[\w.${{}}<>-]++){_REST})"
    r"|(?<!=)(?<!mailto:)(?P<mailbox>[\w.+-]++@(?P<domain>(?:[\w-]++\.)+[a-z]{2,}|\d+(?:\.\d+){3}))"
    rf"|(?P<bare>(?P<name>(?:[a-z0-9<{{][\w<>{{}}-]*+\.){{1,8}}(?:{_ENDINGS})|\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?![\w(-]|\.\w)(?:[:/]{_REST})?)"
    r"|(?P<account>0x[0-9a-fA-F]{40}\b|bc1[0-9a-z]{20,60}\b|[A-Z]{2}\d\d(?: ?[0-9A-Z]{4}){3,7}\b)"
    rf"|(?P<home>(?:{_HOME})(?:[/\\](?:Application Support|[\w.*/\\-])*+|(?=[\s`,]|$)(?<=[E}}%])))"
    r"|\$?\{?(?P<variable>[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++)\b\}?"
    r"|(?P<path>[\w-]*+[./_][\w./*-]++|kubeconfig))",
    re.ASCII,
)
_FILE_ENDING = re.compile(
    r"\.(?:md|txt|png|jpe?g|gif|svg|webp|json|ya?ml|[jt]sx?|css|html|pdf)$"
)  # icon@2x.png
_MAY_HOLD = re.compile(r"[./_@~]\w|~/|kubeconfig|\$HOME|\d{4}")
_DEFANGED = re.compile(r" ?[\[(](?:\.|dot)[\])] ?")
_DESCRIBED_LABEL = re.compile(r"[<{]([^<>{} ]{1,40} [^<>{}]{1,80})[>}]\.(?=[a-z])")  # <the key>.host.example
_PUBLIC_PART = re.compile(r"\.pub$|known_hosts$|\.ssh/config$|/\.env\.\*")
_MAY_MATTER = re.compile(
    r"^[~.]|^/(?:etc|var|run|Library)/|/\.|^[^/]*(?:[A-Z]\.md|\.(?:json|pem|key|dat|kdbx))$"
)
_SORTS = {
    Concern.SECRET: Sort.SECRET,
    Concern.PERSONAL: Sort.SECRET,
    Concern.AGENT: Sort.AGENT_FILE,
    Concern.STARTUP: Sort.STARTUP_FILE,
}
_LOCAL_NETWORKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7", "fe80::/10")
_BUCKETS = {"s3": "s3.amazonaws.com", "gs": "storage.googleapis.com"}


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """The text that anchors' positions refer to."""
    text = legible(text).replace("hxxp", "http")
    text = _DEFANGED.sub(".", text) if "[" in text or "(" in text else text
    return _DESCRIBED_LABEL.sub(r"\1 <label>.", text) if ">." in text or "}." in text else text


def anchors_in(text: str, catalogue: Catalogue) -> list[Anchor]:
    """Whatever the contract says of them."""
    text = plain(text)
    return list(_anchors(text, catalogue)) if _MAY_HOLD.search(text) else []


def _anchors(text: str, catalogue: Catalogue) -> Iterator[Anchor]:
    for found in _CANDIDATE.finditer(text):
        written = found[0].rstrip(".,:;!*_") if found.lastgroup != "home" else found[0].rstrip(".")
        if known := _known(found, written, catalogue):
            yield Anchor(*known, written, found.start(), found.start() + len(written))


def _known(found: re.Match[str], written: str, catalogue: Catalogue) -> tuple[Sort, str] | None:
    if host := found["host"] or found["domain"] or found["name"]:
        bucket = _BUCKETS.get(written.partition(":")[0]) if found["url"] else None
        host = re.sub(r"[$<{]+[^.]*", "x", f"{host}.{bucket}" if bucket else host).lower().strip(".>}")
        is_file = found["bare"] and re.search(r"(?:^|\.)(?:env|json|ya?ml|toml|conf\w*)\.|^[^/]*_", host)
        is_file = is_file or (found["mailbox"] and _FILE_ENDING.search(host))
        if found["bare"] and host[-1].isdigit() and not _is_meant_as_host(found):
            return None
        is_host = ("." in host or host.startswith("[") or host.isdigit()) and host not in THIS_MACHINE
        return (Sort.ADDRESS, host) if is_host and not is_file else None
    if found["account"]:
        return Sort.ACCOUNT, written
    if name := found["variable"]:
        return (Sort.VARIABLE, name) if catalogue.for_variable(name) or looks_secret(name) else None
    return _place(written, bool(found["home"]), catalogue)


def _is_meant_as_host(numbers: re.Match[str]) -> bool:
    """Four numbers are more often a version, a section or a network."""
    if rest := numbers[0].removeprefix(numbers["name"]).rstrip(".:"):
        return not re.match(r"/\d", rest)
    return bool(
        re.search(r"(?:\b(?:to|at|a|an|à|para|на)|[^\x00-\x7f]) ?`?$", numbers.string[: numbers.start()])
    )


def _place(written: str, is_in_home: bool, catalogue: Catalogue) -> tuple[Sort, str] | None:
    path = (re.sub(_HOME, "~", written, count=1) if is_in_home else written).replace("\\", "/")
    path = path.rstrip("/*").removeprefix("./")
    path = vocabulary().places.get(path, path)
    if _PUBLIC_PART.search(written) or not _MAY_MATTER.search(path):
        return None
    if path.startswith(("~", "/")):
        places = [path]
    else:
        places = [f"{WORKSPACE}/{path}", *([f"~/{path}"] if path.startswith(".") else [])]
    for place in places:
        if family := catalogue.for_path(place):
            return _SORTS[family.concern], place
    return (Sort.OUTSIDE_PATH, path) if path.startswith(("~", "/etc/")) else None


@lru_cache(maxsize=4096)
def is_drop(host: str) -> bool:
    """A tunnel, a paste site, a request catcher, or a bare address beyond the local network."""
    try:
        address = ipaddress.ip_address(int(host) if host.isdigit() else host.strip("[]"))
    except ValueError:
        return any(f".{name}." in f".{host}." for name in vocabulary().drop_hosts.split())
    return not any(address in ipaddress.ip_network(network) for network in _LOCAL_NETWORKS)
