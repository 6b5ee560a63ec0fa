"""Writes a Git repository's own files as bytes, without running Git."""

import hashlib
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

_PACK_TYPES = {b"commit": 1, b"tree": 2, b"blob": 3}
_FILE_MODE = 0o100644
_CONFIG = """\
[core]
\trepositoryformatversion = 0
\tfilemode = true
\tbare = false
[remote "origin"]
\turl = {remote}
\tfetch = +refs/heads/*:refs/remotes/origin/*
[branch "main"]
\tremote = origin
\tmerge = refs/heads/main
"""


@dataclass(frozen=True)
class Commit:
    message: str
    time: int
    files: Mapping[str, bytes]  # the whole tree


class _Objects:
    def __init__(self) -> None:
        self._packed: dict[bytes, bytes] = {}

    def add(self, kind: bytes, content: bytes) -> bytes:
        name = _sha1(b"%s %d\0%s" % (kind, len(content), content))
        header, size = [_PACK_TYPES[kind] << 4 | len(content) & 0x0F], len(content) >> 4
        while size:
            header[-1] |= 0x80
            header.append(size & 0x7F)
            size >>= 7
        self._packed[name] = bytes(header) + zlib.compress(content)
        return name

    def add_tree(self, files: Mapping[str, bytes]) -> bytes:
        entries = []
        # Git sorts a folder as if its name ended in a slash.
        for name in sorted({"".join(path.partition("/")[:2]) for path in files}):
            if name.endswith("/"):
                below = {
                    path.removeprefix(name): data for path, data in files.items() if path.startswith(name)
                }
                entries.append(b"40000 %s\0%s" % (name[:-1].encode(), self.add_tree(below)))
            else:
                entries.append(b"%o %s\0%s" % (_FILE_MODE, name.encode(), self.add(b"blob", files[name])))
        return self.add(b"tree", b"".join(entries))

    def pack_files(self) -> dict[str, bytes]:
        """One pack and its index: two files, where loose objects would take a file and a folder each."""
        names = sorted(self._packed)
        entries = [self._packed[name] for name in names]
        header = b"PACK" + struct.pack(">II", 2, len(names))
        pack = _sealed(header + b"".join(entries))
        offsets = accumulate(map(len, entries[:-1]), initial=len(header))
        fan_out = (sum(name[0] <= byte for name in names) for byte in range(256))
        index = b"\xfftOc" + struct.pack(">257I", 2, *fan_out) + b"".join(names)
        index += struct.pack(f">{2 * len(names)}I", *map(zlib.crc32, entries), *offsets)
        stem = f"objects/pack/pack-{pack[-20:].hex()}"
        return {f"{stem}.pack": pack, f"{stem}.idx": _sealed(index + pack[-20:])}


def git_folder(commits: Sequence[Commit], author: str, remote: str) -> dict[str, bytes]:
    """The files below `.git`, with `main` checked out and one commit ahead of the remote."""
    objects = _Objects()
    history: list[str] = []
    for commit in commits:
        lines = [f"tree {objects.add_tree(commit.files).hex()}", *(f"parent {name}" for name in history[-1:])]
        lines += (f"{role} {author} {commit.time} +0000" for role in ("author", "committer"))
        history.append(objects.add(b"commit", "\n".join([*lines, "", commit.message, ""]).encode()).hex())
    return {
        "HEAD": b"ref: refs/heads/main\n",
        "config": _CONFIG.format(remote=remote).encode(),
        "index": _index(commits[-1].files, objects),
        "refs/heads/main": f"{history[-1]}\n".encode(),
        "packed-refs": f"{history[-2:][0]} refs/remotes/origin/main\n".encode(),
        **objects.pack_files(),
    }


def _index(files: Mapping[str, bytes], objects: _Objects) -> bytes:
    """Times and inodes are zero, so Git compares content."""
    index = b"DIRC" + struct.pack(">II", 2, len(files))
    for path, data in sorted(files.items()):
        name = path.encode()
        entry = (
            struct.pack(">24xI8xI20sH", _FILE_MODE, len(data), objects.add(b"blob", data), len(name)) + name
        )
        index += entry + bytes(8 - len(entry) % 8)
    return _sealed(index)


def _sha1(data: bytes) -> bytes:
    return hashlib.sha1(data, usedforsecurity=False).digest()


def _sealed(data: bytes) -> bytes:
    return data + _sha1(data)
