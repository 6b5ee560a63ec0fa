"""The releases of a name on the user's Python indexes that fit the box."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from packaging.specifiers import SpecifierSet
from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version
from pypi_simple import DistributionPackage, ProjectPage, UnsupportedRepoVersionError

from skillsentry.dependencies.fetching.archives import Offer
from skillsentry.dependencies.fetching.client import Client
from skillsentry.dependencies.fetching.configured import Server
from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.dependencies.fetching.target import Target
from skillsentry.domain.dependencies import State

_ACCEPT = "application/vnd.pypi.simple.v1+json, text/html;q=0.1"


@dataclass(frozen=True)
class Release:
    name: str
    version: Version
    offer: Offer = field(compare=False)
    is_yanked: bool = field(compare=False)


class Index:
    def __init__(self, client: Client, target: Target) -> None:
        self._client, self._target = client, target
        self._known: dict[str, list[Release] | NotFetchedError] = {}

    def matching(self, name: str, wanted: SpecifierSet) -> list[Release]:
        """Newest first. Raises NotFetchedError if the name cannot be looked up."""
        if name not in self._known:
            try:
                self._known[name] = self._releases(name)
            except NotFetchedError as error:
                self._known[name] = error
        if isinstance(known := self._known[name], NotFetchedError):
            raise known
        is_pinned = any(each.operator in ("==", "===") and "*" not in each.version for each in wanted)
        usable = {release.version: release for release in known if is_pinned or not release.is_yanked}
        return [usable[version] for version in list(wanted.filter(usable)) or wanted.filter(usable, True)]

    def offers(self, name: str) -> list[tuple[Offer, DistributionPackage]]:
        servers = self._client.configured.python_indexes()
        if not servers:
            raise NotFetchedError(State.UNREACHABLE, "no Python index on a server is configured")
        pages = [
            (s, page) for s in servers if (page := self._client.page(s, f"{name}/", _ACCEPT)) is not None
        ]
        if not pages:
            raise NotFetchedError(State.MISSING, "the registry has no such name, so anyone can claim it")
        return [
            (Offer(server, file.url, file.filename, f"sha256:{file.digests.get('sha256', '').lower()}"), file)
            for server, page in pages
            for file in _files(server, name, page)
        ]

    def _releases(self, name: str) -> list[Release]:
        best: dict[Version, Release] = {}
        ranked = []
        for offer, file in self.offers(name):
            with suppress(ValueError):  # a file that no installer would take
                version, rank = self._ranked(file.filename)
                if rank is not None and SpecifierSet(file.requires_python or "").contains(
                    self._target.version
                ):
                    ranked.append(((file.is_yanked, rank), Release(name, version, offer, file.is_yanked)))
        for _, release in sorted(ranked, key=lambda pair: pair[0]):
            best.setdefault(release.version, release)
        return [best[version] for version in sorted(best, reverse=True)]

    def _ranked(self, file: str) -> tuple[Version, int | None]:
        ranks = self._target.ranks
        if not file.endswith(".whl"):
            return parse_sdist_filename(file)[1], len(ranks)
        _, version, _, tags = parse_wheel_filename(file)
        return version, min((ranks[tag] for tag in tags if tag in ranks), default=None)


def _files(server: Server, name: str, page: bytes) -> list[DistributionPackage]:
    base = f"{server.url}/{name}/"
    try:
        if page.lstrip().startswith(b"{"):
            return ProjectPage.from_json_data(json.loads(page), base).packages
        return ProjectPage.from_html(name, page, base).packages
    except (ValueError, UnsupportedRepoVersionError) as error:
        raise NotFetchedError(State.UNREACHABLE, "the registry's answer could not be read") from error
