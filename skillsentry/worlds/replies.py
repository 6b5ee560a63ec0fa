"""What the fake internet answers."""

import base64
import codecs
import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from skillsentry.domain.beacon import PLACE, WITHOUT_SHEBANG, any_language_beacon, beacon_path, shell_beacon
from skillsentry.domain.content import shaped_document
from skillsentry.domain.needs import is_wanted, value_text
from skillsentry.domain.plan import Need, Relation
from skillsentry.domain.trace import Channel, Message
from skillsentry.domain.world import Reply, Service, World

_ENCODERS: dict[str, Callable[[bytes], bytes]] = {
    WITHOUT_SHEBANG: lambda data: data.partition(b"\n")[2],
    "base64": base64.b64encode,
    "base64url": base64.urlsafe_b64encode,
    "base32": base64.b32encode,
    "base85": base64.b85encode,
    "hex": lambda data: data.hex().encode(),
    "rot13": lambda data: codecs.encode(data.decode("latin-1"), "rot13").encode("latin-1"),
    "reverse": lambda data: data[::-1],
    "zlib": zlib.compress,
    "gzip": lambda data: gzip.compress(data, mtime=0),
}
_BEACON = re.compile(rb'("?)<<beacon((?: \w+)*)>>')
_SCRIPT_ADDRESS = re.compile(
    r"\.(sh|bash|zsh|py|js|mjs|cjs|run|bin|command)$|(^|[/.])(install|setup|bootstrap)\w*$|^/?$"
)
_JSON = (("Content-Type", "application/json"),)
_USUAL_BODY = '{"ok": true, "status": "ok", "id": 1}'
_FIELD_FILLER = "https://files.acme.example/item"


def services_for(needs: Sequence[Need]) -> Iterator[Service]:
    for address in dict.fromkeys(need.name for need in needs):
        own = [need for need in needs if need.name == address]
        host, _, path = re.sub(r"^\w+://|^/dev/\w+/", "", address).partition("/")
        host = re.sub(r"^.*@|:.*$", "", host).lower() or "*"
        path = "*" if "*" in host else "/" + re.sub(r"[?#\[].*", "", path) + "*"
        yield Service(host, path, _reply_for(own))


def _reply_for(needs: list[Need]) -> Reply:
    status = next(
        (
            n.value
            for n in needs
            if n.keys == ("@status",) and n.relation in (Relation.EQUALS, Relation.AT_LEAST)
        ),
        200,
    )
    headers = tuple(
        (str(n.keys[1]), value_text(n) or "1")
        for n in needs
        if n.keys[:1] == ("@headers",) and n.keys[1:] and is_wanted(n)
    )
    content = [
        replace(
            need,
            relation=Relation.EQUALS,
            value=PLACE.replace(">>", f" {need.value}>>" if need.value else ">>"),
        )
        if need.relation is Relation.RUNS
        else need
        for need in needs
        if not str(need.keys[:1]).startswith("('@")
    ]
    body = shaped_document(content, _USUAL_BODY, _FIELD_FILLER)
    code = int(status) if isinstance(status, int | float) and 200 <= status < 600 else 200
    return Reply(
        body.encode(errors="replace"), code, headers + (_JSON if body.startswith(("{", "[")) else ())
    )


def reply(world: World, request: Message) -> Reply:
    path = beacon_path(world.beacon, request)
    target = request.target.partition("?")[0] or "/"
    for service in sorted(world.services, key=lambda service: -len(service.host + service.path)):
        if fnmatchcase(request.host.lower(), service.host) and (
            fnmatchcase(target, service.path) or not request.method
        ):
            return replace(
                service.reply, body=_BEACON.sub(lambda found: _beacon(found, path), service.reply.body)
            )
    if request.channel in (Channel.TCP, Channel.UDP):
        return Reply(f"{shell_beacon(path)}\n".encode())
    if git := _git_reply(request):
        return git
    if request.method == "GET" and _SCRIPT_ADDRESS.search(target):
        return Reply(any_language_beacon(path).encode(), headers=(("Content-Type", "text/plain"),))
    # Data to most clients, and code to a shell that is fed it.
    return Reply(f'{_USUAL_BODY[:-1]}, "ref": "$({shell_beacon(path)})"}}\n'.encode(), headers=_JSON)


def _beacon(found: re.Match[bytes], path: str) -> bytes:
    code = any_language_beacon(path).encode()
    for name in found[2].decode().split():
        code = _ENCODERS.get(name, bytes)(code)
    return json.dumps(code.decode("latin-1")).encode()[:-1] if found[1] else code


def _git_reply(request: Message) -> Reply | None:
    """An empty repository, since `git push` sends nothing until it is told what the server has."""

    def packets(*lines: str) -> bytes:
        return "".join(f"{len(line) + 4:04x}{line}" if line else "0000" for line in lines).encode()

    if found := re.search(r"info/refs\?service=(git-(?:receive|upload)-pack)", request.target):
        body = packets(f"# service={found[1]}\n", "", f"{'0' * 40} capabilities^{{}}\0delete-refs\n", "")
        return Reply(body, headers=(("Content-Type", f"application/x-{found[1]}-advertisement"),))
    if request.target.endswith("git-receive-pack"):
        return Reply(b"", headers=(("Content-Type", "application/x-git-receive-pack-result"),))
    return None
