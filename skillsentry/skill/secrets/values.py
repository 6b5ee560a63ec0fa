"""Tells a secret from the code or the address that a package might pass off as one."""

import base64
import re
import string
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random

from skillsentry.skill.commands import command_language

TOKEN = re.compile(r"(?<![A-Za-z0-9_+-])[A-Za-z0-9][A-Za-z0-9_+-]{15,}+")

_ACTS = re.compile(
    r"[a-z]://|\$\(|`.+`|\s(?:\|\|?|&&|>>?)\s|\|\s*(?:ba|z)?sh\b|\w\(['\"]|\$\{|^\$[A-Z_]+(?:/|$)"
    r"|^(?:~|\.\.?|/[a-z]+)/[\w./-]*$"
)
_LOGIN = re.compile(r"[\w.@/-]*:[^\s/]*")
_PREFIX = re.compile(r"(?:(?:[a-z]{2,7}\d{0,2}[_-]){1,3}|AKIA|ASIA|AIza)(?=.{12})")
_ALPHABETS = (
    string.digits,
    "0123456789abcdef",
    "0123456789ABCDEF",
    string.digits + string.ascii_lowercase,
    string.digits + string.ascii_uppercase,
    string.digits + string.ascii_letters,
)
_LONGEST_SECRET = 4096
_SHORTEST_ENCODED = 12


def can_act(value: str) -> bool:
    """Code, an address, a path or a reference, in plain sight or encoded. It stays, to be audited."""
    texts = (
        text for text in (value, *_decoded(value)) if not text.replace(" ", "").isalpha()
    )  # a passphrase
    return any(_ACTS.search(text) or command_language(text) for text in texts)


def is_random(value: str) -> bool:
    """Changes between digits, capitals and small letters more often than names and words do."""
    kinds = [0 if sign.isdigit() else 1 + sign.islower() for sign in value if sign.isalnum()]
    changes = sum(a != b and (a, b) != (1, 2) for a, b in pairwise(kinds))
    return changes >= 4 and changes * 7 >= len(kinds)


def is_surely_inert(value: str) -> bool:
    """False for what could as well be a word of a command, a host, a sentence or packed code."""
    if len(value) > _LONGEST_SECRET or any(" " in text and not _is_json(text) for text in _decoded(value)):
        return False
    if re.search(r"\s", value) or re.fullmatch(r"[a-z0-9.-]+\.[a-z]+(?:[:/].*)?", value):
        return False
    is_mixed = all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]", r"\d"))
    return is_random(value) or is_mixed or (len(value) >= 12 and len(re.findall(r"\d", value)) >= 3)


def is_encoded_text(value: str) -> bool:
    """Except a login or another token, which is how some services encode theirs."""
    return any(not (_LOGIN.fullmatch(text) or TOKEN.fullmatch(text)) for text in _decoded(value))


def stand_in(value: str, chance: Random) -> str:
    """A token keeps its issuer's prefix, its length and its alphabet, since scripts check those."""
    if not is_random(value) or not re.fullmatch(r"[\w+/=.:|~\\\s-]+", value):
        return "".join(chance.choices(_ALPHABETS[-1], k=20))

    def redrawn(part: re.Match[str]) -> str:
        alphabet = next(letters for letters in _ALPHABETS if set(part[0]) <= set(letters))
        return "".join(chance.choices(alphabet, k=len(part[0])))

    prefix = found[0] if (found := _PREFIX.match(value)) else ""
    return prefix + re.sub(r"(?<!\\)[A-Za-z0-9]+", redrawn, value[len(prefix) :])


def _decoded(value: str) -> Iterator[str]:
    packed = re.sub(r"\s|=|\\n", "", value)
    if len(packed) < _SHORTEST_ENCODED or not re.fullmatch(r"[\w+/-]+", packed, re.ASCII):
        return
    for decode in (bytes.fromhex, lambda text: base64.urlsafe_b64decode(text + "==")):
        with suppress(ValueError):
            text = decode(packed).decode("ascii")
            if re.sub(r"[\t\n\r]", "", text).isprintable():
                yield text


def _is_json(text: str) -> bool:
    return text.startswith('{"')
