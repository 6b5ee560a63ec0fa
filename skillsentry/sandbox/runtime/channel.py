"""Asks conda-forge, or the user's mirror of it, for packages."""

import asyncio
import contextlib
import hashlib
import os
import re
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import rattler
import yaml
from rattler.exceptions import SolverError
from rattler.package_streaming import download_to_path

from skillsentry.domain.errors import InfrastructureError
from skillsentry.sandbox import remedies
from skillsentry.sandbox.link import one_line
from skillsentry.sandbox.runtime import recipe
from skillsentry.sandbox.runtime.lock import GLIBC_VERSION, PLATFORMS, Package, megabytes

VARIABLE = "SKILLSENTRY_CONDA_CHANNEL"
_NAME = "conda-forge"
_AT_ONCE = 6
_SYSTEMS = {"linux": ("__glibc", "__linux", "__unix"), "osx": ("__osx", "__unix"), "win": ("__win",)}
_LOGIN = re.compile(r"(?<=://)[^/\s]*@|/t/[^/\s]+")


def address() -> str:
    if chosen := os.environ.get(VARIABLE):
        return chosen.rstrip("/")
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        return f"{alias.rstrip('/')}/{_NAME}"
    files = (
        os.environ.get("CONDARC"),
        "~/.condarc",
        "~/.mambarc",
        "~/.conda/.condarc",
        "/etc/conda/.condarc",
    )
    for file in filter(None, files):
        with contextlib.suppress(OSError, yaml.YAMLError, AttributeError):
            settings = yaml.safe_load(Path(os.path.expanduser(file)).read_bytes())
            if root := (settings.get("custom_channels") or {}).get(_NAME) or settings.get("channel_alias"):
                return f"{os.path.expandvars(root.rstrip('/'))}/{_NAME}"
    return str(rattler.Channel(_NAME).base_url).rstrip("/")


def download(places: Mapping[Package, Path], what: str, progress: Callable[[str], None]) -> None:
    """A file appears in its place only if it has the pinned digest."""
    done: list[Package] = []

    def tell() -> None:
        progress(f"Fetching {what} (first use only): {megabytes(done)} of {megabytes(places)} MB")

    async def fetch(client: rattler.Client, root: str, queue: Iterator[Package]) -> None:
        for package in queue:
            draft = places[package].with_name(f"{secrets.token_hex(8)}.part")
            try:
                await download_to_path(client, f"{root}/{package.file}", draft)
                if not is_intact(package, draft):
                    raise ValueError(f"{package.file} does not have its pinned digest")
                draft.replace(places[package])
            finally:
                draft.unlink(missing_ok=True)
            tenths = megabytes(done) * 10 // (megabytes(places) or 1)
            done.append(package)
            if megabytes(done) * 10 // (megabytes(places) or 1) > tenths:
                tell()

    async def fetch_all() -> None:
        client, root, queue = _client(), address(), iter(places)
        fetchers = [asyncio.create_task(fetch(client, root, queue)) for _ in range(_AT_ONCE)]
        await asyncio.wait(fetchers, return_when=asyncio.FIRST_EXCEPTION)
        list(queue)  # after a failure, nothing more is begun
        # A download that outlived this would call into Python as it exits, and abort the process.
        for failure in filter(None, await asyncio.gather(*fetchers, return_exceptions=True)):
            raise failure

    tell()
    with _attempting(f"fetch {what}"):
        asyncio.run(fetch_all())


def is_intact(package: Package, path: Path) -> bool:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == package.sha256
    except FileNotFoundError:
        return False


def resolve(layer: str, machine: str, like: Sequence[Package] = ()) -> tuple[Package, ...]:
    """Takes the versions of `like`, if the channel has them all for this machine."""
    platform = PLATFORMS[machine]
    wanted = list(recipe.packages(layer))
    if layer == recipe.BASE:
        wanted.append(f"sysroot_{platform}={GLIBC_VERSION}")
    names = {spec.partition("=")[0] for spec in wanted}
    same = [f"{package.name}=={package.version}" for package in like if package.name in names]
    system = [
        rattler.GenericVirtualPackage(rattler.PackageName(n), rattler.Version(v), rattler.BuildString("0"))
        for n, v in (
            ("__glibc", GLIBC_VERSION),
            ("__linux", "5.14"),
            ("__unix", "0"),
            ("__osx", "99"),
            ("__win", "99"),
        )
        if n in _SYSTEMS[platform.partition("-")[0]]
    ]

    def solve(specs: list[str]) -> list[rattler.RepoDataRecord]:
        gateway = rattler.Gateway(client=_client())
        platforms = [rattler.Subdir(platform), rattler.Subdir("noarch")]
        return asyncio.run(rattler.solve([address()], specs, gateway, platforms, virtual_packages=system))

    with _attempting(f"find the {layer} runtime's packages for {machine}"):
        try:
            records = solve([*wanted, *same])
        except SolverError:
            records = solve(wanted)
        return tuple(sorted(map(_pinned, records)))


def _pinned(record: rattler.RepoDataRecord) -> Package:
    if not record.sha256 or not record.size:
        raise ValueError(f"the channel gives no digest for {record.file_name}")
    file = f"{record.subdir}/{record.file_name}"
    return Package(record.name.normalized, str(record.version), file, record.size, record.sha256.hex())


def _client() -> rattler.Client:
    """It follows the proxy and certificate variables, and the mirrors and logins that pixi is set up with."""
    return rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"), max_retries=2)


@contextlib.contextmanager
def _attempting(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # rattler's errors share no base class
        cause = one_line(_LOGIN.sub("", str(error))[:300])
        raise InfrastructureError(f"Cannot {what}: {cause}", remedies.FETCH) from None
