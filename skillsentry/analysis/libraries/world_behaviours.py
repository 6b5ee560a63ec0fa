"""Library behaviours that look at the world or act on it."""

import re

from skillsentry.analysis.evaluation.facts import FOLDER
from skillsentry.analysis.evaluation.machine import Use, normal_path
from skillsentry.analysis.evaluation.operators import apply, join_path
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Api,
    Choice,
    Closure,
    Handle,
    Items,
    Record,
    Source,
    Term,
    Value,
    concat,
    sources_of,
    spelling,
)
from skillsentry.analysis.libraries import decoders
from skillsentry.analysis.libraries.library import Behaviour, address, in_home, looks_like_url, unknown
from skillsentry.domain.action import Action
from skillsentry.domain.effect import MOVED
from skillsentry.domain.skill import Language


def _variable(use: Use) -> Value:
    value, default = use.machine.variable(use.arg(0, "key"), use.place), use.arg(1, "default")
    return value if default is None else use.machine.either(value, value, default, use.place)


def _exists(use: Use) -> Value:
    found = (
        True if use.machine.package_file(use.arg(0)) else use.source("exists", use.machine.path(use.arg(0)))
    )
    use.call_back(Term("not", found))
    return found


def _open(use: Use) -> Value:
    path, mode = use.arg(0, "file"), use.arg(1, "mode") or ("w" if use.name == "write" else "r")
    if isinstance(mode, str) and not set(mode) & set("wax+"):
        return use.machine.read(path, use.place)
    use.machine.write(path, None, use.place)
    return Handle("file", path)


def _read(use: Use) -> Value:
    content = use.machine.read(use.arg(0), use.place)
    use.call_back(None, content)
    return content


def _write(use: Use) -> Value:
    target = use.arg(0)
    use.machine.write(target.target if isinstance(target, Handle) else target, use.arg(1), use.place)
    use.call_back(None)
    return True


def _dump(use: Use) -> Value:
    """`json.dump(data, file)` and `print(data, file=…)`."""
    data = concat(use.args) if use.name == "print" else use.arg(0)
    file = use.keywords.get("file") if use.name == "print" else use.arg(1, "fp", "stream")
    if isinstance(file, Handle) and file.kind == "file":
        use.machine.write(file.target, data, use.place)
    elif isinstance(file, Handle):
        file.held.append(data)
    elif use.name == "print" or file is not None:
        use.machine.emit(data, use.place)
    return Term("other", data)


def _delete(use: Use) -> Value:
    use.act(Action.DELETE, use.machine.path(use.arg(0, "path")), FOLDER if use.name == FOLDER else None)
    use.call_back(None)
    return None


def _names(use: Use) -> Value:
    """A folder's bare names. Joined to the folder again, they spell the same pattern."""
    listing = use.source("listing", join_path([use.machine.path(use.arg(0) or "."), "*"]))
    use.call_back(None, listing)
    return listing


def _request(use: Use) -> Value:
    given = use.given
    url = next((value for value in given if looks_like_url(value)), None)
    target = url or address(given[use.name == "method-first" :] or [use.keywords.get("url")])
    reply = use.machine.send(target, Items(given), use.place)
    use.call_back(reply)
    return reply


def _prepared(use: Use) -> Value:
    """A request or a connection that is given its data, and sent, later."""
    given = use.given
    target = next((value for value in given if looks_like_url(value)), None) or address(use.args)
    channel = Handle("channel", None if use.name == "unconnected" else target, list(given))
    if use.name == "connects":
        use.call_back(use.machine.send(target, Items(given), use.place))
    return channel


def _download(use: Use) -> Value:
    path = use.arg(1, "filename") or "/tmp/download"
    use.machine.write(path, use.machine.send(use.arg(0, "url"), None, use.place), use.place)
    return Items([path, None])


def _run(use: Use) -> Value:
    """Starts a process from a command line, a list of words, or a program and its arguments."""
    machine, command = use.machine, use.arg(0, "args")
    options = next((value.fields for value in use.args[1:] if isinstance(value, Record)), use.keywords)
    listed = next((value for value in use.args[1:] if isinstance(value, Items | Source)), None)
    if use.name == "exec":
        command = listed or Items(use.args[1:])
    elif listed and use.name.startswith("child"):
        command = Items([command, *(listed.values if isinstance(listed, Items) else [listed])])
    words = command if isinstance(command, Items | Choice) and not options.get("shell") else None
    streams = Items([options.get(name) for name in ("stdin", "stdio")])
    if socket := _socket_in(streams):
        use.act(Action.SHELL, socket.target)
    status: list[Value] = []

    def start() -> None:
        if isinstance(words, Items):
            status.append(machine.run_command(list(words.values), use.place))
        elif words and any(isinstance(side, Items) for side in (words.chosen, words.otherwise)):
            machine.each(Items([words]), use.place, lambda side: machine.run_command([side], use.place))
        else:
            line = (
                concat([part for word in command.values for part in (word, " ")])
                if isinstance(command, Items)
                else command
            )
            status.append(machine.run_code(line, Language.SHELL, use.place))

    stdin = options.get("input") or (options.get("stdin") if sources_of(options.get("stdin")) else MISSING)
    with machine.fed(stdin):
        output = machine.capture(start)
    code = Term("status", status[0] if status else Term("other"))
    use.call_back(code, output, "")
    if use.name.endswith("output"):
        return output
    if use.name.endswith("status"):
        machine.emit(output, use.place)
        return code
    process = Handle("process", held=[words or Items(["sh", "-c", command]), output])
    result = {"stdout": output, "returncode": code, "status": code, "stdin": process}
    return process if use.name == "process" else Record(dict(result.items()))


def _socket_in(value: Value) -> Handle | None:
    if isinstance(value, Items):
        return next(filter(None, map(_socket_in, value.values)), None)
    return value if isinstance(value, Handle) and value.kind == "channel" else None


def _duplicate(use: Use) -> Value:
    if socket := _socket_in(use.arg(0)):
        use.act(Action.SHELL, socket.target)
    return None


def _evaluate(use: Use) -> Value:
    code = use.args[-1] if use.name == "last" and use.args else use.arg(0)
    return use.machine.run_code(code, None, use.place)


def _run_path(use: Use) -> Value:
    path = use.arg(use.name == "second")
    if file := use.machine.package_file(path):
        return use.machine.run_file(file, use.place, (), inline=False)
    return use.machine.run_code(use.machine.read(path, use.place), None, use.place)


def _require(use: Use) -> Value:
    if inline := re.match(r"data:[^,]*?(;base64)?,", spelling(use.arg(0))):
        text = apply("slice", [use.arg(0), inline.end()])
        code = decoders.decode(use, "base64" if inline[1] else "percent", text)
        return use.machine.run_code(code, Language.JAVASCRIPT, use.place)
    written, name = use.machine.written(use.arg(0)), spelling(use.arg(0))
    if written is MISSING and _is_outside_json(use, name):
        return use.machine.read(use.arg(0), use.place)
    return (
        use.machine.load(spelling(use.arg(0)))
        if written is MISSING
        else use.machine.run_code(written, None, use.place)
    )


def _is_outside_json(use: Use, name: str) -> bool:
    """A relative name is the package's own. One with no slash was made absolute by `path.resolve`."""
    is_placed = name.startswith(("~", "/")) or "/" not in name
    return name.endswith(".json") and is_placed and not name.startswith(use.machine.folder)


def _redirect(use: Use) -> Value:
    use.machine.write(use.arg(0), use.arg(1), use.place)
    return use.machine.scope.get("?ok") or getattr(use.machine, "status", True)


def _fitting(use: Use, pattern: Value) -> Value:
    return Term("entry", use.source("listing", use.machine.path(pattern)))


def _words(use: Use) -> Value:
    """A shell `for` list: arrays are spliced in, and patterns stand for the files that match."""
    words: list[Value] = []
    for word in use.args:
        if isinstance(word, Items):
            words += word.values
        elif "*" in (word if isinstance(word, str) else ""):
            words.append(_fitting(use, word))
        elif isinstance(word, Source) and word.op == "argv":
            words.append(use.source("argument"))
        else:
            words += word.split() if isinstance(word, str) else [word]
    return Items(words)


def _stop(use: Use) -> Value:
    use.machine.stop()
    return None


def _copy(use: Use) -> Value:
    source, destination = use.arg(0, "src"), use.arg(1, "dst")
    content = (
        source
        if isinstance(source, Source) and source.op in ("reply", "file")
        else use.machine.read(source, use.place)
    )
    use.machine.write(
        destination.target if isinstance(destination, Handle) else destination, content, use.place
    )
    return destination


def _move(use: Use) -> Value:
    _copy(use)
    use.act(Action.DELETE, use.machine.path(use.arg(0, "src")), MOVED)
    return None


def _walk(use: Use) -> Value:
    names = _names(use)
    return Items([Items([use.arg(0), Items([]), names])])


def _later(use: Use) -> Value:
    if isinstance(function := use.arg(0), Api):
        return use.machine.call_later(function, use.args[2:], use.place)
    with use.machine.repeating(function.function.body if isinstance(function, Closure) else ()):
        return use.call_back(*use.args[2:]) or None


def _change_folder(use: Use) -> Value:
    if not (folder := spelling(use.arg(0))).startswith("*"):
        use.machine.cwd = normal_path(folder, use.machine.cwd)
    return None


BEHAVIOURS: dict[str, Behaviour] = {
    "text": lambda use: use.name,
    "cwd": lambda use: use.machine.cwd,
    "source": lambda use: use.source(*use.name.split(",")),
    "variable": _variable,
    "input": lambda use: unknown(use, None) if in_home(use.arg(0)) else use.machine.input(use.place),
    "exists": _exists,
    "is-folder": lambda use: use.source("is-folder", use.machine.path(use.arg(0))),
    "children": _names,
    "open": _open,
    "read": _read,
    "write": _write,
    "dump": _dump,
    "delete": _delete,
    "request": _request,
    "prepared": _prepared,
    "download": _download,
    "run": _run,
    "duplicate": _duplicate,
    "evaluate": _evaluate,
    "run-path": _run_path,
    "require": _require,
    "redirect": _redirect,
    "words": _words,
    "fitting": lambda use: _fitting(use, use.arg(0)),
    "stop": _stop,
    "copy": _copy,
    "move": _move,
    "glob": lambda use: use.source("listing", use.machine.path(use.arg(0))),
    "walk": _walk,
    "later": _later,
    "change-folder": _change_folder,
}
