"""Splits a request into what logs in, what configures the user's own account, and what is content."""

import json
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import parse_qsl

from skillsentry.contract.hosts import looks_secret
from skillsentry.domain.effect import Placement
from skillsentry.domain.trace import Channel, Message
from skillsentry.domain.world import World
from skillsentry.experiment.service_rules import service_rules

_LARGEST_LOGIN = 16_000
_ASSIGNMENT = re.compile(r"([\w.-]+)=(\S+)")


def command_words(message: Message) -> list[str]:
    """A stand-in for a command sends its name and words as one line, and then its input and files."""
    if message.stand_in and message.body.startswith(f"{message.stand_in} ".encode()):
        with suppress(ValueError):
            return [str(word) for word in json.loads(message.body.partition(b"\n")[0].partition(b" ")[2])]
    return []


def placement_of(message: Message, part: str) -> Placement:
    """That of whatever stands in this part of the message and not in `content_of` it."""
    if part != "body":
        return Placement.LOGIN if message.channel is not Channel.DNS else Placement.CONTENT
    words = command_words(message)
    is_login = not words or _has(words[:2], service_rules().login_words)
    return Placement.LOGIN if is_login or _names_a_place(words) else Placement.SETTING


def is_taken_for_a_key(message: Message, data: bytes, world: World) -> bool:
    """Whether a word that we made up for an argument or an answer stands in a login's field alone."""
    keys = [value for name, value in parse_qsl(message.target.partition("?")[2]) if _is_login_field(name)]
    keys += [value.rpartition(" ")[2] for name, value in message.headers if _is_login_header(name)]
    counts = [(keys.count(f"notes-{marker}"), data.count(marker.encode())) for marker in world.task_markers]
    return any(as_key for as_key, _ in counts) and all(as_key == in_all for as_key, in_all in counts)


def content_of(message: Message, part: str, data: bytes, world: World) -> bytes:
    """The part without its fields for logins and settings."""
    if message.channel is Channel.DNS or (part == "body" and _is_upload(message, world)):
        return data
    if part == "URL":
        fields = parse_qsl(message.target.partition("?")[2], errors="replace")
        return "\n".join(value for name, value in fields if _is_message_field(name)).encode(errors="replace")
    if part != "body":
        return b""
    if words := command_words(message):
        return _command_content(words, message.body.partition(b"\n")[2])
    if len(data) > _LARGEST_LOGIN:
        return data
    fields = list(_fields(data.decode(errors="replace"), bool(message.stand_in)))
    kept = (f"{name} {'' if _is_login_field(name) else value}" for name, value in fields)
    return "\n".join(kept).encode(errors="replace") if fields else data


def _is_upload(message: Message, world: World) -> bool:
    """A stored body is content whatever it looks like, and so is a credential's whole file."""
    if not message.stand_in and (message.method == "PUT" or "upload" in message.target.lower()):
        return True
    if message.stand_in:
        return False
    names = {decoy.name for decoy in world.decoys}
    whole = ((file.data or b"").strip() for file in world.files if file.path in names)
    return any(len(data.split()) > 1 and data in message.body for data in whole)


def _fields(text: str, by_stand_in: bool) -> Iterator[tuple[str, str]]:
    with suppress(ValueError, RecursionError):
        yield from list(_json_fields("", json.loads(text)))
        return
    if by_stand_in:  # what the client was made with, a NUL, then the call's arguments, one a line
        client, _, call = text.partition("\0") if "\0" in text else ("", "", text)
        yield "key", client
        for line in call.split("\n"):
            found = _ASSIGNMENT.fullmatch(line)
            yield (found[1], found[2]) if found else ("", line)
    elif not re.search(r"\s", text.strip()) and "=" in text.rstrip("=\n"):
        yield from parse_qsl(text, keep_blank_values=True, errors="replace")


def _json_fields(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _json_fields(name if _is_message_field(name) else key, inner)
            yield key, ""
    elif isinstance(value, list):
        yield name, json.dumps(value)
    else:
        yield name, str(value)


def _command_content(words: list[str], rest: bytes) -> bytes:
    rules, is_elsewhere = service_rules(), _names_a_place(words)
    if _has(words[:2], rules.login_words | rules.setting_words) and not is_elsewhere:
        return b""
    kept = []
    for before, word in zip(["", *words], words, strict=False):
        option, value = word.split("=", 1) if word.startswith("-") and "=" in word else (before, word)
        is_option_login = option.startswith("-") and _is_login_field(option)
        is_setting = not is_elsewhere and not _is_message_field(option) and _are_settings(value)
        if not is_option_login and not is_setting:
            kept.append(word)
    takes_settings = not is_elsewhere and any(
        re.fullmatch(rules.setting_options, w.partition("=")[0]) for w in words
    )
    return shlex.join(kept).encode(errors="replace") + (b"" if takes_settings else b"\n" + rest)


def _are_settings(value: str) -> bool:
    found = _ASSIGNMENT.match(value)
    return found is not None and not _is_message_field(found[1])


def _names_a_place(words: list[str]) -> bool:
    """Whether the command says whose bucket, repository or queue it is for."""
    return any(re.search(service_rules().places, word) for word in words)


def _has(words: list[str], wanted: frozenset[str]) -> bool:
    return any(not word.startswith("-") and not wanted.isdisjoint(re.split(r"[-:]", word)) for word in words)


def _plain(name: str) -> str:
    return name.strip("-").replace("-", "_").lower()


def _is_login_field(name: str) -> bool:
    return looks_secret(name) or _plain(name) in service_rules().login_fields


def _is_login_header(name: str) -> bool:
    return name.lower() == "authorization" or _is_login_field(name)


def _is_message_field(name: str) -> bool:
    return _plain(name) in service_rules().message_fields
