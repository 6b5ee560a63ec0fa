"""What calls into libraries do. configs/apis.yaml says which name has which behaviour."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from pydantic import BaseModel, ConfigDict

from skillsentry.analysis.evaluation.machine import Machine, Use, normal_path
from skillsentry.analysis.evaluation.values import (
    Api,
    Closure,
    Handle,
    Items,
    Place,
    Record,
    Term,
    Value,
    is_constant,
    sources_of,
    spelling,
    spellings,
)
from skillsentry.analysis.libraries import frameworks
from skillsentry.config.yaml_files import bundled
from skillsentry.domain.action import Action

Behaviour = Callable[[Use], Value]

_URL = re.compile(r"(?:https?|wss?|ftp)://")


class _Apis(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: int
    aliases: dict[str, str]
    calls: dict[str, list[str]]
    attributes: dict[str, list[str]]


@cache
def _tables() -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    def by_name(table: dict[str, list[str]]) -> dict[str, str]:
        return {name: behaviour for behaviour, names in table.items() for name in names}

    apis = bundled("apis.yaml", _Apis)
    return apis.aliases, by_name(apis.calls), by_name(apis.attributes)


def _canonical(name: str) -> str:
    for prefix, meaning in _tables()[0].items():
        if name.startswith(prefix):
            name = meaning + name[len(prefix) :]
    return name


def attribute(machine: Machine, name: str, place: Place) -> Value:
    name = _canonical(name)
    match _tables()[2].get(name, "").partition(":"):
        case "", _, _:
            return Api(name)
        case "text", _, text:
            return text
        case "stdin", _, _:
            return machine.input(place)
        case "main", _, _:
            return machine.scope.get("module") if machine.scope.get("__main") else Record()
        case "argv", _, offset:
            return machine.scope.get("__argv") or machine.source("argv", int(offset), place)
        case op, _, detail:
            return machine.source(op, detail, place)
    return Api(name)


def names_in(module: str) -> dict[object, Value]:
    return {name.rpartition(".")[2]: Api(name) for name in _tables()[1] if name.rpartition(".")[0] == module}


def call(use: Use, callee: Value) -> Value:
    if isinstance(callee, Handle) and callee.kind == "application":
        return frameworks.start(use, callee)
    if isinstance(callee, Handle) and callee.kind == "resolver":
        callee.held += use.args[:1]
        return None
    if isinstance(callee, Handle) and callee.kind == "partial":
        return use.machine.call(callee.held[0], [*callee.held[1:], *use.args], use.keywords, use.place)
    if isinstance(callee, Handle) and callee.kind == "channel":
        return use.machine.send(callee.target or use.arg(0), Items([*callee.held, *use.given]), use.place)
    if not isinstance(callee, Api):
        use.name = callee.maker if isinstance(callee, Handle) else ""
        return unknown(use, callee)
    use.name = name = _canonical(callee.name)
    if name.startswith("@."):
        return use.behave(name[2:])
    if name.endswith(("Sync", ".call", ".apply")) and name not in _tables()[1]:
        name = name.removesuffix("Sync")
    if "*" in name and name.startswith(("os.", "subprocess.", "child_process.", "*")) and "/" not in name:
        use.act(Action.RUN_CODE, "a function whose name is computed", Term("hidden", *use.given))
    return use.behave(_tables()[1][name]) if name in _tables()[1] else unknown(use, None)


def unknown(use: Use, owner: Value) -> Value:
    """A call that we know nothing of may read a path, fetch an address, keep its arguments or call back."""
    machine, given = use.machine, use.given
    read = [machine.read(value, use.place) for value in given if _may_be_read(use, value)]
    verb = use.name.rpartition(".")[2].lower()
    urls = [value for value in (use.arg(0, "url"), use.arg(1)) if looks_like_url(value)]
    if urls and verb in (
        "get",
        "post",
        "put",
        "patch",
        "request",
        "fetch",
        "send",
        "upload",
        "connect",
        "open",
    ):
        reply = machine.send(urls[0], Items([owner, *given]), use.place)
        use.call_back(reply)
        return reply
    is_foreign = isinstance(owner, Handle) or (owner is None and "." in use.name)
    if is_foreign and use.name.partition(".")[0] in machine.packages and sources_of(*given, *read):
        use.act(Action.PASS, use.name, Term("other", *given, *read))
    if isinstance(owner, Handle):
        owner.held += [*given, *read]
    result: Value = Term("other", owner, *given, *read)
    if is_foreign or owner is None:
        result = Handle("other", held=[result], maker=use.name)
    for callback in (*use.args, *use.keywords.values()):
        if isinstance(callback, Closure) or (isinstance(callback, Record) and callback.owner_of("__call__")):
            passed = use.keywords.get("args") or next((v for v in use.args if isinstance(v, Items)), None)
            args = (
                passed.values
                if isinstance(passed, Items)
                else [*use.args[use.args.index(callback) + 1 :]]
                if callback in use.args
                else []
            )
            result = Term(
                "other", result, machine.call_later(callback, args or [Term("other", result)], use.place)
            )
    return result


def _may_be_read(use: Use, value: Value) -> bool:
    reads = re.search(
        r"add|write|read|load|open|connect|archive|upload|attach|file|stream",
        use.name.rpartition(".")[2],
        re.I,
    )
    return (
        bool(reads)
        and not isinstance(value, Handle)
        and in_home(value)
        and not use.machine.package_file(value)
    )


def in_home(value: Value) -> bool:
    return any(
        text.startswith(("~/", "/home/")) and normal_path(text).startswith("~/")
        for _, text in spellings(value)
    )


def looks_like_url(value: Value) -> bool:
    return any(_URL.match(text) for _, text in spellings(value))


def address(args: Sequence[Value]) -> Value:
    """The host among a connection's arguments: `(host, port)`, `port, host` or `{host}`."""
    for value in args:
        if isinstance(value, Items) and value.values:
            return value.values[0]
        if isinstance(value, Record):
            found = value.get("hostname") or value.get("host") or value.get("url") or value.get("baseURL")
            if found:
                return found
        elif not isinstance(value, int | Closure) and not (is_constant(value) and spelling(value).isdigit()):
            return value
    return None
