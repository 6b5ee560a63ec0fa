"""The base's version of esbuild, built for the host. There it only translates text."""

import contextlib
import hashlib
import platform
import secrets
import sys
from functools import cache
from pathlib import Path

from skillsentry.sandbox.runtime import location, recipe, supply

_SUFFIX = ".exe" if sys.platform == "win32" else ""


@cache
def executable() -> Path:
    machine = _host()
    (package,) = (p for p in supply.packages(recipe.HOST, machine) if p.name == "esbuild")
    folder, stem = location.folder(location.TREES), f"esbuild-{package.sha256[:16]}"
    for path in folder.glob(f"{stem}-*"):  # its name holds its digest
        with contextlib.suppress(OSError):
            if path.name == _name(stem, path.read_bytes()):
                return path
    import asyncio

    data = asyncio.run(_unpacked(supply.archives(recipe.HOST, machine, lambda _: None)[package]))
    draft = folder / f"{secrets.token_hex(8)}.part"
    draft.write_bytes(data)
    draft.chmod(0o755)
    return draft.replace(folder / _name(stem, data))


def _host() -> str:
    machine = platform.machine().lower()
    if sys.platform == "win32":
        return "win-64"
    if sys.platform == "darwin":
        return "osx-arm64" if machine == "arm64" else "osx-64"
    return machine


def _name(stem: str, data: bytes) -> str:
    return f"{stem}-{hashlib.sha256(data).hexdigest()[:16]}{_SUFFIX}"


async def _unpacked(archive: Path) -> bytes:
    from skillsentry.sandbox.runtime import unpacking

    found = unpacking.entries(archive, "", lambda path: path if path.endswith(f"/esbuild{_SUFFIX}") else "")
    return max([entry.data or b"" async for entry in found], key=len)
