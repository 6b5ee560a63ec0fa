"""Parts a source's address from the secrets in it. Only the public part is ever shown or stored."""

import os
import re
from dataclasses import dataclass, field

_SCHEME = re.compile(r".*?://", re.DOTALL)
_AUTHORITY = re.compile(r"(?:([^/?#]*)@)?([^/?#]*)([^?#]*)", re.DOTALL)
_HOST = re.compile(r"(?:\[[^]]*\]|[^:]*)(?::\d*)?")
_QUERY = re.compile(r"\?[^#]*")
# With no scheme: `bob:TOKEN@host/r` or `TOKEN@host/r`, but not `git@host:r` or `gitlab:owner/repo@skill`.
_BARE_LOGIN = re.compile(r"(?!git(?:hub|lab):[\w-]+/|[A-Za-z]:[\\/])[^/@:#]+:.*@|[^/@:#]+@(?=[^/:]+/)")


@dataclass(frozen=True)
class Address:
    public: str
    login: str = field(default="", repr=False)  # `user:password` or a token, for an HTTP server
    is_sound: bool = True  # False if it is not clear where the login ends


def public_source(source: str | os.PathLike[str]) -> str:
    """What may be shown of a source of any form. A path on this machine stays as it is."""
    given = os.fspath(source)
    return given if os.path.exists(os.path.expanduser(given)) else split_address(given).public


def split_address(source: str) -> Address:
    scheme = _SCHEME.match(source)
    if not scheme:
        bare = _BARE_LOGIN.match(source)
        return Address(_QUERY.sub("", source[bare.end() if bare else 0 :]), is_sound=not bare)
    start, rest = scheme[0], source[scheme.end() :]
    authority = _AUTHORITY.match(rest)
    assert authority  # every part of the pattern is optional
    login, host, path = authority.groups("")
    # A password with a bare `/`, `?` or `#` looks like the end of the host.
    runs_on = not _HOST.fullmatch(host) or (":" in login + host and re.search("[^/]@", path))
    if runs_on and "@" in rest:
        return Address(start + _QUERY.sub("", rest.rpartition("@")[2]), is_sound=False)
    user = login.partition(":")[0] + "@" if login and start.lower().endswith("ssh://") else ""
    public = start + user + _QUERY.sub("", rest[authority.start(2) :])
    return Address(public, login if start.lower().endswith(("http://", "https://")) else "")
