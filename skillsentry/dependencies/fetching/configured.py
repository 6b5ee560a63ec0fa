"""The registries that the user has told pip, uv and npm of.

The current folder is never searched, since it may be the package under audit.
"""

import configparser
import os
import re
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from skillsentry.config.decoding import decode_text
from skillsentry.config.user_folders import user_folder
from skillsentry.skill.addresses import split_address
from skillsentry.skill.structured import items, mapping, parse_toml, text_of

_PYPI, _NPM = "https://pypi.org/simple", "https://registry.npmjs.org"


@dataclass(frozen=True)
class Server:
    url: str  # without a login, or a slash at its end
    authorization: str = field(default="", repr=False)
    file_hosts: tuple[str, ...] = ()  # where else it may keep its archives


class Configured:
    def __init__(self, listed_hosts: Sequence[str]) -> None:
        self._file_hosts = ("files.pythonhosted.org", *listed_hosts)
        self._pip, self._npm = _pip_settings(), _npm_settings()

    def python_indexes(self) -> list[Server]:
        """One that is a folder is left out."""
        variables = os.environ.get("UV_DEFAULT_INDEX") or os.environ.get("UV_INDEX_URL")
        first = (
            os.environ.get("PIP_INDEX_URL") or variables or self._pip.get("index-url") or _uv_index() or _PYPI
        )
        urls = (first, *self._pip.get("extra-index-url", "").split())
        return [
            replace(_server(url), file_hosts=self._file_hosts)
            for url in urls
            if url.startswith(("http://", "https://"))
        ]

    def npm_registry(self, name: str) -> Server:
        scoped = self._npm.get(f"{name.partition('/')[0]}:registry") if name.startswith("@") else ""
        server = _server(scoped or self._npm.get("registry") or _NPM)
        place = server.url.partition(":")[2] + "/"
        for key, value in sorted(self._npm.items(), reverse=True):  # the longest prefix first
            prefix, _, kind = key.rpartition(":")
            scheme = {"_authToken": "Bearer", "_auth": "Basic"}.get(kind)
            if scheme and value and prefix.startswith("//") and place.startswith(prefix.rstrip("/") + "/"):
                return Server(server.url, f"{scheme} {value}")
        return server

    def authorities(self) -> list[str]:
        """Files of certificates that are trusted besides the usual ones."""
        named = (self._pip.get("cert"), self._npm.get("cafile"), os.environ.get("NODE_EXTRA_CA_CERTS"))
        return [path for path in dict.fromkeys(named) if path and os.path.isfile(path)]


def _server(url: str) -> Server:
    address = split_address(url.strip())
    login = unquote(address.login if ":" in address.login else address.login + ":").encode()
    return Server(address.public.rstrip("/"), f"Basic {b64encode(login).decode()}" if address.login else "")


def _text(path: str | Path) -> str:
    try:
        path = Path(os.path.expanduser(path))
        return decode_text(path.read_bytes()) if path.is_absolute() else ""
    except OSError:
        return ""


def _pip_settings() -> dict[str, str]:
    named = os.environ.get("PIP_CONFIG_FILE", "")
    shared = ("/etc/xdg/pip/pip.conf", "/etc/pip.conf", "/Library/Application Support/pip/pip.conf")
    own = (
        "~/.pip/pip.conf",
        "~/Library/Application Support/pip/pip.conf",
        user_folder("CONFIG") / "pip/pip.conf",
    )
    windows = Path(os.environ.get("APPDATA", ""), "pip/pip.ini")
    parser = configparser.RawConfigParser(strict=False)
    for path in () if named == os.devnull else (*shared, *own, windows, named):
        with suppress(configparser.Error):  # pip itself says what is wrong with it
            parser.read_string(_text(path))
    pairs = [pair for name in ("global", "install") if name in parser for pair in parser[name].items()]
    pairs += [(name[4:].lower(), value) for name, value in os.environ.items() if name.startswith("PIP_")]
    return {name.replace("_", "-"): value for name, value in pairs}


def _uv_index() -> str:
    settings = mapping(parse_toml(_text(user_folder("CONFIG") / "uv/uv.toml")))
    defaults = (
        index.get("url") for index in map(mapping, items(settings.get("index"))) if index.get("default")
    )
    return text_of(next(defaults, settings.get("index-url")))


def _npm_settings() -> dict[str, str]:
    variables = {
        name[11:].lower(): v for name, v in os.environ.items() if name.lower().startswith("npm_config_")
    }
    text = re.sub(
        r"\$\{(\w+)\}",
        lambda name: os.environ.get(name[1], ""),
        _text(variables.get("userconfig", "~/.npmrc")),
    )
    pairs = re.findall(r"(?m)^[ \t]*([^#;\s=][^=\n]*?)[ \t]*=[ \t]*(.*?)\s*$", text)
    return {**{name: value.strip("\"'") for name, value in pairs}, **variables}
