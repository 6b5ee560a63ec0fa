"""Turns a world into the files and variables of a plausible machine."""

import posixpath
import re
import stat
from collections.abc import Iterable, Sequence

from skillsentry.domain.errors import InputError
from skillsentry.domain.world import WORKSPACE, World, WorldFile
from skillsentry.sandbox.hooks.setup import HookSetup
from skillsentry.sandbox.monitor import limits
from skillsentry.sandbox.monitor.limits import TRUST_STORE

_TRUST_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "GIT_SSL_CAINFO", "NODE_EXTRA_CA_CERTS")
_PLAIN_NAME = re.compile(r"[^/\s:\0]{1,64}")

Placement = tuple[str, int, bytes | None, bool]  # path, mode with type (0: absent), data, whether watched


def files(world: World, hooks: HookSetup, authority: bytes, search_path: Sequence[str]) -> list[Placement]:
    """Of two files with one path, the later wins."""
    if not _is_plain(world.user) or not _is_plain(world.hostname):
        raise InputError(f"A world cannot have the user {world.user!r} on the host {world.hostname!r}.")
    placed: dict[str, Placement] = {}

    def place(entries: Iterable[WorldFile], watched: bool) -> None:
        for file in entries:
            path = posixpath.normpath("/" + world.absolute(file.path).lstrip("/"))
            if file.link is not None:
                target = world.absolute(file.link).encode(errors="replace")
                placed[path] = (path, stat.S_IFLNK | 0o777, target, watched)
            elif file.data is None:  # the default mode is a file's
                mode = file.mode & 0o777 | (file.mode & 0o444) >> 2
                placed[path] = (path, stat.S_IFDIR | mode, None, watched)
            else:
                placed[path] = (path, stat.S_IFREG | file.mode & 0o777, file.data, watched)

    place(_furniture(world, authority), watched=False)
    for name in filter(_is_plain, (*world.absent_programs, *(name for name, _ in hooks.programs))):
        placed.update({f"{folder}/{name}": (f"{folder}/{name}", 0, None, False) for folder in search_path})
    stand_ins = [(n, code) for n, code in hooks.programs if _is_plain(n) and n not in world.absent_programs]
    place((WorldFile(f"/usr/bin/{name}", code, 0o755) for name, code in stand_ins), watched=False)
    place(hooks.files, watched=False)
    place((*world.files, *hooks.replaced), watched=True)
    return list(placed.values())


def variables(world: World, search_path: Sequence[str]) -> dict[str, str]:
    return {
        "HOME": world.home,
        "USER": world.user,
        "LOGNAME": world.user,
        "SHELL": "/bin/bash",
        "PATH": ":".join(search_path),
        "LC_CTYPE": "C.UTF-8",  # with LANG, every program would open thirty files more
        "TERM": "xterm-256color",
        "PYTHONDONTWRITEBYTECODE": "1",
        **dict.fromkeys(_TRUST_VARIABLES, TRUST_STORE),
    }


def settable(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Leaves out what no environment can hold."""
    return [(k, v) for k, v in pairs if k and "=" not in k and "\0" not in k + v]


def _is_plain(name: str) -> bool:
    return _PLAIN_NAME.fullmatch(name) is not None and name not in (".", "..")


def _furniture(world: World, authority: bytes) -> list[WorldFile]:
    user, number = world.user, limits.SUBJECT_ID
    accounts = [f"{user}:x:{number}:{number}:{user.title()}:{world.home}:/bin/bash"]
    if user != "root":
        accounts.insert(0, "root:x:0:0:root:/root:/bin/bash")
    texts = {
        "/etc/passwd": "\n".join([*accounts, "nobody:x:65534:65534:nobody:/nonexistent:/usr/sbin/nologin"]),
        "/etc/group": f"root:x:0:\n{user}:x:{number}:\nnogroup:x:65534:",
        "/etc/hostname": world.hostname,
        "/etc/hosts": f"127.0.0.1\tlocalhost\n{limits.OWN_ADDRESS}\t{world.hostname}\n::1\tip6-localhost",
        "/etc/resolv.conf": f"nameserver {limits.RESOLVER}\nsearch .",
        "/etc/nsswitch.conf": "passwd: files\ngroup: files\nhosts: files dns",
        "/etc/os-release": 'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\nNAME="Debian GNU/Linux"\n'
        'VERSION_ID="12"\nVERSION_CODENAME=bookworm\nID=debian',
        "/etc/shells": "/bin/sh\n/bin/bash",
        "/etc/protocols": "ip 0 IP\nicmp 1 ICMP\ntcp 6 TCP\nudp 17 UDP",
        "/etc/services": "ssh 22/tcp\nsmtp 25/tcp\ndomain 53/udp\nhttp 80/tcp\nhttps 443/tcp",
        "/etc/wgetrc": f"ca_certificate = {TRUST_STORE}\nhsts = off",
    }
    return [
        *(WorldFile(path, f"{text}\n".encode(errors="replace")) for path, text in texts.items()),
        *(WorldFile(path, authority) for path in (TRUST_STORE, "/etc/pki/tls/certs/ca-bundle.crt")),
        *(WorldFile(path, None) for path in ("~", WORKSPACE, "/var/spool/cron/crontabs")),
    ]
