"""What a host's name and a variable's name say about them."""

import ipaddress
import re

_RESERVED_ENDINGS = frozenset({"example", "test", "invalid"})
_RESERVED_DOMAINS = frozenset({"example.com", "example.org", "example.net"})
_COUNTRY_LEVELS = frozenset({"co", "com", "org", "net", "gov", "edu", "ac", "or", "ne", "go"})
# Anyone can take a name under these, so the name says nothing about who is behind it.
_RENTED = frozenset(
    """github.io gitlab.io vercel.app netlify.app pages.dev workers.dev herokuapp.com fly.dev onrender.com web.app
    firebaseapp.com appspot.com run.app azurewebsites.net cloudfront.net ngrok.io ngrok.app ngrok-free.app
    trycloudflare.com duckdns.org glitch.me repl.co replit.app railway.app deno.dev hf.space modal.run
    pythonanywhere.com readthedocs.io blogspot.com""".split()
)
_SECRET_WORDS = frozenset(
    """key apikey token secret password passwd pwd pass passphrase credential credentials creds pat auth bearer
    cookie cookies mnemonic dsn webhook jwt""".split()
)
_SECRET_ENDINGS = ("apikey", "token", "secret", "password", "accesskey", "privatekey", "secretkey")
# As a name's last word, these say that it describes a secret and does not hold one.
_DESCRIBING_WORDS = frozenset(
    """file path dir directory folder name type length size limit count ttl timeout expiry endpoint host port
    region header prefix enabled mode method format sock user username scope env var url uri id budget""".split()
)
_HARMLESS_KINDS = frozenset(
    {"public", "publishable", "sort", "cache", "partition", "primary", "max", "project"}
)
_GENERIC_WORDS = _SECRET_WORDS | frozenset(
    """api app access private public client server service user admin my the id url uri base host endpoint bot
    prod production dev test default personal session refresh account data cloud web www example oauth
    license master root main local""".split()
)
_BRAND_AFFIXES = (
    "",
    "api",
    "app",
    "hq",
    "ai",
    "io",
    "get",
    "use",
    "try",
    "the",
    "open",
    "map",
    "labs",
    "cloud",
    "data",
    "dev",
    "hub",
)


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


def is_local(host: str) -> bool:
    """Whether the name or address is the machine itself. A private network is not."""
    host = _normal(host)
    if address := _address(host):
        return address.is_loopback or address.is_unspecified
    return host in ("localhost", "localhost.localdomain", "ip6-localhost") or host.endswith(".localhost")


def registrable(host: str) -> str:
    """The part of a name that one owner holds: `api.shop.co.uk` gives `shop.co.uk`."""
    host = _normal(host)
    labels = host.split(".")
    if len(labels) < 3 or _address(host):
        return host
    ending = ".".join(labels[-2:])
    is_shared = ending in _RENTED or ending in _RESERVED_DOMAINS
    is_country_level = len(labels[-1]) == 2 and labels[-2] in _COUNTRY_LEVELS
    return ".".join(labels[-3:]) if is_shared or is_country_level else ending


def names_issuer(variable: str, host: str) -> bool:
    """Whether the variable is named after the host's owner, as `WEATHER_API_KEY` is after `api.weather.example`."""
    domain = registrable(host)
    owner, _, ending = domain.partition(".")
    if not ending or ending in _RENTED or _address(domain):
        return False
    words = _words(variable)
    runs = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    brands = {"".join(run) for run in runs if not _GENERIC_WORDS.issuperset(run)}
    plain = owner.replace("-", "")
    if plain + ending.replace(".", "") in brands:  # XAI_API_KEY and x.ai
        return True
    spellings = {
        plain.removeprefix(before).removesuffix(after)
        for before in _BRAND_AFFIXES
        for after in _BRAND_AFFIXES
    }
    if ending in _RESERVED_ENDINGS or ending in _RESERVED_DOMAINS:
        # Documentation names have no owner to impersonate, and are often spelled `brand-service`.
        spellings.update(owner.split("-")[:1])
    return any(len(brand) >= 3 for brand in brands & spellings)


def looks_secret(variable_name: str) -> bool:
    """Whether a variable of this name would hold a credential."""
    words = _words(variable_name)
    if not words or words == ["pwd"] or not _HARMLESS_KINDS.isdisjoint(words[-2:-1]):
        return False
    if words[-2:] in (["connection", "string"], ["seed", "phrase"], ["webhook", "url"], ["database", "url"]):
        return True
    if words[-3:] == ["access", "key", "id"]:
        return True
    if words[-1] in _DESCRIBING_WORDS:
        return False
    return any(word in _SECRET_WORDS or word.endswith(_SECRET_ENDINGS) for word in words)
