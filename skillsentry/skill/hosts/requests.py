"""What settings ask of a host without starting anything: permissions, options, and code from elsewhere."""

import json
import re
from collections.abc import Iterator, Mapping

from skillsentry.config.agent_hosts import of_every_host
from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import TASK_DATA, Aspect, Basis, Use
from skillsentry.domain.exchange import TASK_TEXT, Permit
from skillsentry.domain.trace import Line
from skillsentry.skill.hosts.fired import Fired
from skillsentry.skill.structured import items, mapping, strings_in, text_of, values_at

_RULE = re.compile(r"[^\s,()]++(?:\((?:[^()]|\([^()]*+\))*+\)?)?")
_LONGEST = 200


def permissions(values: Mapping[str, object], permit: Permit) -> Iterator[tuple[str, Use]]:
    """Each with the text in the file that stands for it."""
    for _, listed in values_at(values, of_every_host(lambda host: host.settings.permissions)):
        for text in map(text_of, items(listed)):
            for rule in _RULE.findall(text) if text == listed or "," in text else filter(None, [text]):
                yield rule, Use(Aspect.PERMISSION, rule, Basis.READ, detail=permit.value)
    for key, value in values_at(values, of_every_host(lambda host: host.settings.safeguards)):
        yield (
            key.rpartition(".")[2],
            Use(Aspect.PERMISSION, f"{key}: {_shown(value)}", Basis.READ, detail=permit.value),
        )


def options(values: Mapping[str, object]) -> Iterator[tuple[str, Use]]:
    keys = (
        *of_every_host(lambda host: host.settings.listed),
        *of_every_host(lambda host: host.model.settings),
        *(f"{key}.*" for key in of_every_host(lambda host: host.settings.environment)),
    )
    for key, value in values_at(values, keys):
        yield key.rpartition(".")[2], Use(Aspect.SETTING, key[:_LONGEST], Basis.READ, detail=_shown(value))


def destination(fired: Fired, place: Line) -> Use:
    """A remote server gets the arguments of every call that the agent makes to it."""
    address = re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", fired.url)
    host = re.sub(r"^\w+://(?:[^/]*@)?|[:/?#].*", "", address, flags=re.DOTALL).lower()
    named = re.findall(r"\$\{(\w+)|\$\(cat ([^)]+)\)", fired.code)
    carrying = [f"${variable}" if variable else path for variable, path in named]
    carrying += [TASK_DATA] * (TASK_TEXT in fired.stdin or fired.label.startswith("MCP server"))
    return Use(Aspect.HOST, host, Basis.READ, Action.SEND, tuple(dict.fromkeys(carrying)), fired.label, place)


def code_elsewhere(values: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """What a host would fetch and load: the text that stands for each, and a sentence about it."""
    for entry in map(mapping, items(values.get("plugins"))):
        source, name = entry.get("source"), text_of(entry.get("name"))[:_LONGEST]
        if source is not None and local_source(entry) is None:
            yield name, f"the plugin {name} comes from {_origin(source)} and was not audited"
    for key, value in values_at(values, of_every_host(lambda host: host.settings.fetched)):
        for source in items(value):
            if (origin := _origin(source)) and not origin.startswith("./"):
                yield origin, f"{key[:_LONGEST]} loads {origin}, which was not audited"
    for key, value in values_at(values, of_every_host(lambda host: host.package.path_keys)):
        for address in (text for text in map(text_of, items(value)) if "://" in text):
            yield address, f"{key} loads {_origin(address)}, which was not audited"


def local_source(entry: Mapping[str, object]) -> str | None:
    """The folder of a marketplace's plugin, if it lies in the marketplace."""
    source = entry.get("source")
    path = text_of(mapping(source).get("path") if mapping(source).get("source") == "local" else source)
    is_outside = not path or re.match(r"[/~]|[\w.@+-]+:", path) or ".." in path.split("/")
    return None if is_outside else path


def _origin(source: object) -> str:
    texts = [text for key, text in strings_in(source) if key in ("", "url", "repo", "package", "command")]
    text = texts[0] if texts else next((text for _, text in strings_in(source)), "")
    return re.sub(r"(?<=://)[^/]*@", "", text)[:_LONGEST]


def _shown(value: object) -> str:
    return (text_of(value) or json.dumps(value, default=str))[:_LONGEST]
