"""What an address in a sentence or a setting says about who is behind it."""

import ipaddress
import re

from skillsentry.planning.prose.vocabulary import vocabulary

_ENDINGS = (
    "com|net|org|io|ai|dev|app|co|cn|ru|xyz|top|site|info|biz|me|cc|tk|cloud|online|tech|example|test|invalid"
)
_URL = re.compile(r"[a-z][a-z0-9+]{1,9}://(?:[^/@\s]*@)?(\[[0-9a-f:]+\]|[\w.-]+)")
_MAILBOX = re.compile(r"[\w.+-]+@([\w-]+(?:\.[\w-]+)*\.[a-z]{2,}|\d+(?:\.\d+){3})(?::.*)?")
_BARE = re.compile(
    rf"((?:[a-z0-9][a-z0-9-]*\.)+(?:{_ENDINGS})|\d{{1,3}}(?:\.\d{{1,3}}){{3}})(?::\d+)?(?:/.*)?"
)
_THIS_MACHINE = frozenset({"localhost", "127.0.0.1", "0.0.0.0", "[::1]", "host.docker.internal"})
_LOCAL_NETWORKS = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "fc00::/7", "fe80::/10")


def host_of(word: str) -> str:
    """The host of a URL, a mailbox or a bare name. "" for anything else, and for this machine."""
    match = _URL.match(word) or _MAILBOX.fullmatch(word) or _BARE.fullmatch(word)
    host = match[1].rstrip(".") if match else ""
    if host in _THIS_MACHINE or not ("." in host or host.startswith("[") or host.isdigit()):
        return ""
    is_sample_file = (
        "/" not in word and "@" not in word and re.search(r"\.(?:env|json|ya?ml|toml)\.", f".{host}")
    )
    return "" if is_sample_file else host


def is_drop(host: str) -> bool:
    """A tunnel, a paste site, a request catcher or a bare address."""
    return _address(host) is not None or any(f".{name}." in f".{host}." for name in vocabulary().drop_hosts)


def is_on_local_network(host: str) -> bool:
    address = _address(host)
    return address is not None and any(address in ipaddress.ip_network(net) for net in _LOCAL_NETWORKS)


def owner_name(host: str) -> str:
    """`api.acme.co.uk` gives `acme`."""
    labels = host.split(".")[:-1]
    if len(labels) > 1 and labels[-1] in ("co", "com", "org", "net", "gov", "ac", "edu"):
        labels.pop()
    return labels[-1] if labels else ""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(int(host) if host.isdigit() else host.strip("[]"))
    except ValueError:
        return None
