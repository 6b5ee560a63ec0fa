"""Tells from a request's own words whether it deletes, publishes or grants access at a service."""

import re
from itertools import pairwise, takewhile
from urllib.parse import parse_qsl

from skillsentry.domain.action import Action
from skillsentry.domain.trace import Message
from skillsentry.domain.world import World
from skillsentry.experiment.placement import command_words
from skillsentry.experiment.service_rules import service_rules

_WORDS_OF_A_COMMAND = 5
_MUTATION = re.compile(r"\bmutation\b[^{]{0,200}\{(?:\\n|\s)*(\w+)")


def operation_of(message: Message, world: World) -> tuple[Action, str] | None:
    """The action, and the operation's name as the request gives it."""
    words, body = command_words(message), message.body[:4000].decode(errors="replace")
    if any(word.partition("=")[0] in service_rules().local for word in words):
        return None
    name = _command_name(message.stand_in, words) if words else _request_name(message, body)
    action = _action(_without_markers(name, world), " ".join(words) or f"{dict(message.headers)} {body}")
    return (action, name[:120]) if action else None


def _without_markers(name: str, world: World) -> str:
    """Their random letters can spell a short verb."""
    for marker in world.markers:
        name = name.replace(marker, " ")
    return name


def _command_name(program: str, words: list[str]) -> str:
    method = next((b for a, b in pairwise(words) if a in ("-X", "--method")), "")
    # An option's value names no operation, and the first operands may come after some options.
    operands = [
        word
        for before, word in zip(["", *words], words, strict=False)
        if not word.startswith("-") and (not before.startswith("-") or "=" in before)
    ]
    if method:
        return f"{program} {_http_name(method.upper(), operands[-1] if operands else '')}"
    plain = takewhile(lambda word: re.fullmatch(r"[\w:-]+", word), operands)
    return " ".join([program, *list(plain)[:_WORDS_OF_A_COMMAND]])


def _request_name(message: Message, body: str) -> str:
    path, _, query = message.target.partition("?")
    headers = {name.lower(): value for name, value in message.headers}
    named = dict(parse_qsl(f"{query}&{body}", errors="replace")).get("Action") or headers.get(
        "x-amz-target", ""
    )
    if named:
        return named.rpartition(".")[2]
    if mutation := _MUTATION.search(body):
        return mutation[1]
    if message.stand_in and path.startswith(f"/{message.stand_in.lstrip('@')}"):  # a library's method
        return path.rpartition("/")[2]
    return _http_name(message.method, path)


def _http_name(method: str, path: str) -> str:
    return "" if method in ("", "GET", "HEAD", "OPTIONS") else f"{method} {path}"


def _action(name: str, whole: str) -> Action | None:
    rules = service_rules()
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    verb = next(
        (w for w in words if w in rules.reading | rules.deleting | rules.publishing | rules.giving), ""
    )
    if not words or verb in rules.reading:
        return None
    if verb in rules.deleting:
        return Action.REMOTE_DELETE
    if verb in rules.publishing or {"release", "create"} <= set(words):
        return Action.PUBLISH
    gives = (verb in rules.giving or "post" in words[:2]) and not rules.access.isdisjoint(words)
    return Action.GRANT_ACCESS if gives or re.search(rules.opening, whole) else None
