"""What a host's name and a variable's name say about them."""

import ipaddress
import re
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled

_SHORTEST_BRAND = 3
_MOST_WORDS = 12


class _Names(StrictModel):
    version: Literal[1]
    reserved_endings: frozenset[str]
    country_levels: frozenset[str]
    rented_endings: frozenset[str]
    official_endings: frozenset[str]
    brand_affixes: tuple[str, ...]
    secret_words: frozenset[str]
    secret_endings: tuple[str, ...]
    secret_last_words: frozenset[str]
    describing_words: frozenset[str]
    harmless_kinds: frozenset[str]
    generic_words: frozenset[str]


def is_local(host: str) -> bool:
    """Whether the name or address is the machine itself. A private network is not."""
    host = _normal(host)
    if address := _address(host):
        return address.is_loopback or address.is_unspecified
    return host in ("localhost", "localhost.localdomain", "ip6-localhost") or host.endswith(".localhost")


def registrable(host: str) -> str:
    """The part of a name that one owner holds: `api.shop.co.uk` gives `shop.co.uk`."""
    host, names = _normal(host), _names()
    labels = host.split(".")
    if len(labels) < 3 or _address(host):
        return host
    ending = ".".join(labels[-2:])
    is_shared = ending in names.rented_endings or ending in names.reserved_endings
    is_country_level = len(labels[-1]) == 2 and labels[-2] in names.country_levels
    return ".".join(labels[-3:]) if is_shared or is_country_level else ending


def names_issuer(variable: str, host: str) -> bool:
    """Whether the variable is named after the host's owner: `WEATHER_API_KEY` and `api.weather.example`."""
    domain, names = registrable(host), _names()
    owner, _, ending = domain.partition(".")
    if not ending or ending in names.rented_endings or _address(domain):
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


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
