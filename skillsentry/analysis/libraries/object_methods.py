"""Methods of paths, open files, connections and other objects from outside the package."""

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import join_path
from skillsentry.analysis.evaluation.values import MISSING, Closure, Handle, Items, Record, Term, Value
from skillsentry.analysis.libraries import arguments, library, settings
from skillsentry.domain.action import Action

_SENDS = {
    "get", "post", "put", "patch", "delete", "head", "request", "stream", "open", "send", "sendall", "sendto",
    "write", "end", "sendmail", "send_message", "storbinary", "storlines", "ws_connect", "emit",
}  # fmt: skip
_RECEIVES = {"recv", "recvfrom", "read", "readline", "getresponse", "text", "json"}
_PATH_BEHAVIOURS = {
    "exists": "exists", "is_file": "exists", "is_dir": "is-folder", "read_text": "read", "read_bytes": "read",
    "write_text": "write", "write_bytes": "write", "touch": "write", "open": "open", "unlink": "delete",
    "rmdir": "delete", "iterdir": "children", "rename": "move", "joinpath": "join",
}  # fmt: skip


def path_method(use: Use, owner: Value) -> Value:
    if isinstance(owner, Items | Record | Closure):
        return MISSING
    if use.name in ("glob", "rglob"):
        return use.source("listing", join_path([owner, use.arg(0)]))
    if use.name in _PATH_BEHAVIOURS:
        use.args = [owner, *use.args]
        return use.behave(_PATH_BEHAVIOURS[use.name])
    return MISSING


def handle_method(use: Use, handle: Value) -> Value:
    if not isinstance(handle, Handle):
        return MISSING
    if handle.kind == "parser":
        return arguments.parser_method(use, handle)
    if handle.kind == "settings":
        return settings.method(use, handle)
    if handle.kind == "channel":
        return _channel_method(use, handle)
    if handle.kind == "file" and use.name in ("write", "writelines", "end"):
        use.machine.write(handle.target, use.arg(0), use.place)
        return None
    if handle.kind == "process" and use.name in ("communicate", "write", "end"):
        return _feed_process(use, handle)
    if handle.kind == "other":
        use.name = f"{handle.maker}.{use.name}"
        return library.unknown(use, handle)
    return MISSING


def _channel_method(use: Use, channel: Handle) -> Value:
    machine = use.machine
    if use.name in ("connect", "connect_ex"):
        channel.target = library.address(use.args)
        machine.send(channel.target, None, use.place)
    elif use.name in _SENDS:
        url = next((value for value in use.given if library.looks_like_url(value)), None)
        if use.name == "sendto":
            url = library.address(use.args[1:])
        target = url or channel.target or use.arg(use.name in ("request", "stream"), "url")
        reply = machine.send(target, Items([*channel.held, *use.given]), use.place)
        use.call_back(reply)
        return reply
    elif use.name in _RECEIVES or (use.name == "on" and use.arg(0) in ("data", "message", "response")):
        use.call_back(reply := use.source("reply", channel.target))
        return reply
    elif use.name == "pipe":
        use.act(Action.SHELL, channel.target)
    elif use.arg(0) != "error":
        channel.held += use.given
    if use.arg(0) != "error":
        use.call_back(channel)
    return channel


def _feed_process(use: Use, process: Handle) -> Value:
    words, output = process.held[:2]
    if use.given and isinstance(words, Items):
        with use.machine.fed(Term("other", *use.given) if len(use.given) > 1 else use.given[0]):
            output = use.machine.capture(lambda: use.machine.run_command(words.values, use.place))
    return Items([output, ""])
