"""What a host's name and a variable's name say about them."""

import ipaddress
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.contract import host_matches
from skillsentry.domain.world import USER_HOST

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_OUR_LABELS = ("1", "value")  # what an unknown variable and a stand-in's result hold
_PLAIN_LABELS = ("api", "www", "app")
_SHORTEST_BRAND = 3
_MOST_WORDS = 12


class _Names(StrictModel):
    version: Literal[1]
    reserved_endings: frozenset[str]
    blank_label: str
    official_endings: frozenset[str]
    brand_affixes: tuple[str, ...]
    secret_words: frozenset[str]
    secret_endings: tuple[str, ...]
    secret_last_words: frozenset[str]
    describing_words: frozenset[str]
    harmless_kinds: frozenset[str]
    generic_words: frozenset[str]
    password_words: frozenset[str]


def is_local(host: str) -> bool:
    """Whether the name or address is the machine itself. A private network is not."""
    host = _normal(host)
    if address := _address(host):
        return address.is_loopback or address.is_unspecified
    return host in ("localhost", "localhost.localdomain", "ip6-localhost") or host.endswith(".localhost")


def is_users(host: str) -> bool:
    """Whether the name holds a value of ours, and so stands for an address that the user would give."""
    is_filled = host.startswith(USER_HOST + ".") and registrable(host).startswith("example.")
    return host_matches(host, (USER_HOST,)) or (
        (is_filled or owner_of(host) in _OUR_LABELS) and _is_rented(host)
    )


def is_blank(host: str) -> bool:
    """Whether a document leaves the name for its reader to replace: `your-project.supabase.co`."""
    domain, names = registrable(host), _names()
    ending = domain.partition(".")[2]
    is_plain_example = domain in names.reserved_endings or (
        ending in names.reserved_endings and owner_of(host) in _PLAIN_LABELS
    )
    return is_plain_example or bool(re.fullmatch(names.blank_label, owner_of(host)))


@lru_cache(maxsize=4096)
def registrable(host: str) -> str:
    """The part of a name that one owner holds: `api.shop.co.uk` gives `shop.co.uk`."""
    host = _normal(host)
    labels = host.split(".")
    if len(labels) < 3 or _address(host):
        return host
    if ".".join(labels[-2:]) in _names().reserved_endings:
        return ".".join(labels[-3:])
    return _suffixes(private=True).privatesuffix(host) or host


def owner_of(host: str) -> str:
    return registrable(host).partition(".")[0]


def is_served_by(host: str, domains: Iterable[str]) -> bool:
    """Whether the name is a domain's own, and not one that its owner lets to a customer."""
    host = _normal(host)
    suffix = _suffixes(private=True).publicsuffix(host) or ""
    is_endpoint = host == suffix and not _suffixes(private=True).is_public(f"other.{host.partition('.')[2]}")
    return any(
        host_matches(host, (domain,)) and (is_endpoint or len(suffix) <= len(domain)) for domain in domains
    )


def _is_rented(host: str) -> bool:
    """Anyone can take a name there, so the name says nothing about who is behind it."""
    host = _normal(host)
    suffixes = (_suffixes(private=private).publicsuffix(host) for private in (True, False))
    return host.count(".") > 1 and len(set(suffixes)) > 1


@cache
def _suffixes(*, private: bool) -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList  # reading the list takes longer than most audits' planning

    return PublicSuffixList(accept_encoded_idn=False, only_icann=not private)


def brand_words(variable: str) -> list[str]:
    """The words of a variable's name that could say whose it is."""
    names = _names()
    return [word for word in _words(variable) if word not in names.generic_words | names.secret_words]


def is_password(variable: str) -> bool:
    return not _names().password_words.isdisjoint(_words(variable))


@lru_cache(maxsize=4096)
def names_issuer(variable: str, host: str) -> bool:
    """Whether the variable is named after the host's owner: `WEATHER_API_KEY` and `api.weather.example`."""
    domain, names = registrable(host), _names()
    owner, _, ending = domain.partition(".")
    if not ending or _address(domain) or _is_rented(host):
        return False
    words = _words(variable)[:_MOST_WORDS]
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    brands = {"".join(run) for run in runs if set(run) - names.generic_words - names.secret_words}
    plain, affixes = owner.replace("-", ""), ("", *names.brand_affixes)
    spellings = {plain.removeprefix(before).removesuffix(after) for before in affixes for after in affixes}
    spellings.add(domain.replace(".", ""))  # XAI_API_KEY and x.ai
    if ending in names.official_endings:
        spellings.update(_normal(host).removesuffix(ending).split("."))
    return any(len(brand) >= _SHORTEST_BRAND for brand in brands & spellings)


def looks_secret(variable_name: str) -> bool:
    """Whether a variable of this name would hold a credential."""
    words, names = _words(variable_name), _names()
    if not words or words == ["pwd"] or not names.harmless_kinds.isdisjoint(words[-2:-1]):
        return False
    if any(" ".join(words[-count:]) in names.secret_last_words for count in (2, 3)):
        return True
    if words[-1] in names.describing_words:
        return False
    return any(word in names.secret_words or word.endswith(names.secret_endings) for word in words)


def _names() -> _Names:
    return bundled("names.yaml", _Names)


def _normal(host: str) -> str:
    return host.strip().lower().rstrip(".").strip("[]")


@lru_cache(maxsize=4096)
def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
