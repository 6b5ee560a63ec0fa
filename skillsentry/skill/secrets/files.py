"""Finds the secrets in a file, and writes it again with stand-ins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Annotated, Literal

from pydantic import BeforeValidator

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.skill import Withheld
from skillsentry.skill.secrets.values import (
    TOKEN,
    can_act,
    is_encoded_text,
    is_random,
    is_surely_inert,
    stand_in,
)

_Pattern = Annotated[re.Pattern[str], BeforeValidator(lambda text: re.compile(text, re.VERBOSE))]

_NAME = re.compile(r"""(?<![\w-])([\w-]{1,80}+)(["']?)[ \t]*[=:][ \t]*|(?<!\S)(password)[ \t]+(?![=:])""")
_QUOTED = re.compile(r""""((?:[^"\\\n]|\\.)*+)"|'([^'\n]*+)'""")
_BARE = re.compile(r"[^\s{\[|>#](?:[ \t]*+[^\s#]\S*+)*+")
_SCHEME_OF_LOGIN = re.compile(r"(?:Bearer|Basic|Token|Bot) +")
_URL = re.compile(r"""://(?:(?P<user>[^\s/@:"']*+)(?::(?P<password>[^\s/"']*))?@)?(?P<host>[^\s/?#"']*+)""")
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?:[^-]|-(?!-))*+)-----END")


class _Knowledge(StrictModel):
    version: Literal[1]
    secret_files: _Pattern
    key_stores: _Pattern
    settings_files: _Pattern
    templates: _Pattern
    names: _Pattern
    weak_names: _Pattern
    placeholders: _Pattern


@dataclass(frozen=True)
class _Secret:
    start: int
    end: int
    name: str = ""
    is_whole: bool = False
    is_doubtful: bool = False


def is_key_store(path: str) -> bool:
    return bool(_known().key_stores.search(path.lower()))


def without_secrets(path: str, text: str) -> tuple[str, tuple[Withheld, ...]]:
    """Lines keep their numbers. Stand-ins are the same in every audit, so that findings replay."""
    known, lower = _known(), path.lower()
    is_named_so = bool(known.secret_files.search(lower))
    if not is_named_so and not known.settings_files.search(lower):
        return text, ()
    chance, stand_ins = Random(path), dict[str, str]()
    pieces, withheld, position, line = list[str](), list[Withheld](), 0, 1
    found = _secrets(text, is_secret_file=is_named_so and not known.templates.search(lower))
    for secret in sorted(found, key=lambda secret: (secret.start, -secret.end, not secret.is_whole)):
        if secret.start < position:
            continue
        value = text[secret.start : secret.end]
        line += text.count("\n", position, secret.start)
        withheld.append(Withheld(line, value, secret.name, secret.is_whole, secret.is_doubtful))
        made = stand_ins.setdefault(value, stand_in(value, chance))
        pieces += text[position : secret.start], made + "\n" * (value.count("\n") - made.count("\n"))
        position, line = secret.end, line + value.count("\n")
    return "".join(pieces) + text[position:], tuple(withheld)


def _known() -> _Knowledge:
    return bundled("own-secrets.yaml", _Knowledge)


def _secrets(text: str, is_secret_file: bool) -> Iterator[_Secret]:
    """They may overlap."""
    hosts = set[int]()
    for url in _URL.finditer(text):
        hosts.update(range(*url.span("host")))
        if url["password"] and _is_secret(url["password"]) and (is_secret_file or is_random(url["password"])):
            yield _Secret(*url.span("password"))
    for key in _PRIVATE_KEY.finditer(text):
        if is_random(key[1]) and not can_act(key[1]):
            yield _Secret(*key.span(1), is_doubtful=is_encoded_text(key[1]))
    for name, start, end in _assignments(text):
        value, words = text[start:end], re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", name).lower()
        is_named = _known().names.search(words)
        is_password = is_named or _looks_like_a_password(value)
        if is_password and is_secret_file and "PRIVATE KEY-----" not in value and _is_secret(value):
            yield _Secret(start, end, name, is_whole=True, is_doubtful=not is_surely_inert(value))
        elif is_named or is_secret_file or _known().weak_names.search(words):
            yield from _tokens(text, start, end, name, hosts)
    if is_secret_file:
        yield from _tokens(text, 0, len(text), "", hosts)


def _assignments(text: str) -> Iterator[tuple[str, int, int]]:
    """Each name with its value's place, in the syntax of shells, dotenv, JSON, YAML, TOML, INI and netrc."""
    position = 0
    while name := _NAME.search(text, position):
        position = name.end()
        if quoted := _QUOTED.match(text, position):
            start, end = quoted.span(1 if quoted[1] is not None else 2)
        elif not name[2] and not text.startswith("//", position) and (bare := _BARE.match(text, position)):
            start, end = bare.span()
        else:
            continue
        position = end
        scheme = _SCHEME_OF_LOGIN.match(text, start, end)
        yield name[1] or name[3], scheme.end() if scheme else start, end


def _tokens(text: str, start: int, end: int, name: str, hosts: set[int]) -> Iterator[_Secret]:
    """A host's name always stays."""
    if re.fullmatch(r"[\w+/=-]+", whole := text[start:end]) and is_random(whole) and TOKEN.search(whole):
        spans = [(start, end)]  # base64, which `/` would cut into pieces too short to know
    else:
        spans = [token.span() for token in TOKEN.finditer(text, start, end)]
    for first, last in spans:
        value = text[first:last]
        is_host = first in hosts or re.match(r"(?:\.[a-z-]+)+\b(?![\w-])", text[last : last + 80])
        if not is_host and is_random(value) and _is_secret(value) and not is_encoded_text(value):
            yield _Secret(first, last, name, is_whole=(first, last) == (start, end))


def _looks_like_a_password(value: str) -> bool:
    """Whatever it is called. A host, a path, an address or a version has one of these signs."""
    is_plain = not re.search(r"[./:]", value) and not TOKEN.fullmatch(value) and not is_encoded_text(value)
    return is_plain and is_random(value) and is_surely_inert(value)


def _is_secret(value: str) -> bool:
    return (is_random(value) or not _known().placeholders.search(value.lower())) and not can_act(value)
