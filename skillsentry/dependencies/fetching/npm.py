"""Chooses and fetches the npm packages that some requirements lead to."""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

import nodesemver

from skillsentry.dependencies.fetching import limits, metadata
from skillsentry.dependencies.fetching.archives import Archives, Offer
from skillsentry.dependencies.fetching.client import Client
from skillsentry.dependencies.fetching.found import Found
from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.dependencies.fetching.target import Target
from skillsentry.dependencies.finding.node_files import in_npm_lock
from skillsentry.dependencies.specifiers import npm_requirement
from skillsentry.domain.dependencies import Dependency, Registry, Requirement, State
from skillsentry.skill.structured import items, mapping, text_of

_ACCEPT = "application/vnd.npm.install-v1+json, application/json;q=0.8"
_VERSION = re.compile(r"\d+\.\d+\.\d+[\w.+-]{0,100}", re.ASCII)
_AT_ONCE = 8

_Manifest = Mapping[str, object]
_T = TypeVar("_T")


@dataclass(frozen=True)
class _Listing:
    tags: Mapping[str, object]
    versions: Mapping[str, _Manifest]


@dataclass(frozen=True)
class _Ask:
    requirement: Requirement
    parent: Dependency | None = None


class Npm:
    def __init__(self, client: Client, archives: Archives, target: Target, found: Found) -> None:
        self._client, self._archives, self._target, self._found = client, archives, target, found
        self._listings: dict[str, _Listing | NotFetchedError] = {}

    def fetch(self, group: Sequence[Requirement]) -> None:
        """Requirements that are installed together. As in npm, a release that is there comes first."""
        there: dict[str, list[str]] = {}
        for each in group:
            there.setdefault(each.name, []).extend([each.wanted] if _VERSION.fullmatch(each.wanted) else [])
        pending = [_Ask(each) for each in group]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            while pending:
                asks, pending = pending[:_AT_ONCE], pending[_AT_ONCE:]
                names = list({ask.requirement.name for ask in asks} - set(self._listings))
                self._listings |= zip(
                    names, pool.map(lambda name: _tried(self.listing, name), names), strict=True
                )
                chosen = [(ask, package) for ask in asks if (package := self._chosen(ask, there))]
                new = list({p.key: p for _, p in chosen if p.key not in self._found.packages}.values())
                downloads = dict(
                    zip((p.key for p in new), pool.map(lambda p: _tried(self._download, p), new), strict=True)
                )
                for ask, package in chosen:
                    pending += self._add(ask, package, downloads.pop(package.key, None))

    def listing(self, name: str) -> _Listing:
        if len(self._found.packages) >= limits.PACKAGES:
            raise limits.over_cap(f"{limits.PACKAGES} packages")
        page = self._client.page(
            self._client.configured.npm_registry(name), name.replace("/", "%2f"), _ACCEPT
        )
        try:
            values = mapping(json.loads(page or "{}"))
        except (ValueError, RecursionError) as error:
            raise NotFetchedError(State.UNREACHABLE, "the registry's answer could not be read") from error
        versions = {
            v: mapping(m) for v, m in mapping(values.get("versions")).items() if _VERSION.fullmatch(v)
        }
        if not versions:
            raise NotFetchedError(State.MISSING, "the registry has no such name, so anyone can claim it")
        return _Listing(mapping(values.get("dist-tags")), versions)

    def offer(self, name: str, manifest: _Manifest) -> Offer:
        files = mapping(manifest.get("dist"))
        strong = re.search(r"sha512-([A-Za-z0-9+/]{86}==)", text_of(files.get("integrity")))
        digest = f"sha512:{b64decode(strong[1]).hex()}" if strong else f"sha1:{text_of(files.get('shasum'))}"
        server, url = self._client.configured.npm_registry(name), text_of(files.get("tarball"))
        # A mirror may repeat the public registry's addresses, and npm then asks the mirror.
        url = re.sub(r"^https?://registry\.npmjs\.org(?=/)", lambda _: server.url, url)
        return Offer(server, url, "package.tgz", digest)

    def _chosen(self, ask: _Ask, there: dict[str, list[str]]) -> Dependency | None:
        requirement, listing = ask.requirement, self._listings[ask.requirement.name]
        if isinstance(listing, _Listing) and (
            version := _best(listing, requirement.wanted, there.get(requirement.name, []))
        ):
            there.setdefault(requirement.name, []).append(version)
            return Dependency(Registry.NPM, requirement.name, State.AUDITED, requirement.place, version)
        unfit = NotFetchedError(State.UNUSABLE, "no release fits the requirement")
        error = listing if isinstance(listing, NotFetchedError) else unfit
        self._found.refuse(requirement, error, ask.parent.label if ask.parent else "")
        return None

    def _manifest(self, package: Dependency) -> _Manifest:
        listing = self._listings[package.name]
        return listing.versions[package.version] if isinstance(listing, _Listing) else {}

    def _download(self, package: Dependency) -> bytes:
        manifest = self._manifest(package)
        fits = (
            _allows(manifest.get(key), ours)
            for key, ours in (("os", "linux"), ("cpu", self._target.processor))
        )
        if not all(fits) and not manifest.get("hasInstallScript"):
            raise NotFetchedError(State.UNUSABLE, "for another system than the box's")
        return self._archives.download(self.offer(package.name, manifest))

    def _add(self, ask: _Ask, package: Dependency, download: bytes | NotFetchedError | None) -> list[_Ask]:
        """Returns what a new package asks for in its turn."""
        requirement, parent = ask.requirement, ask.parent
        try:
            if isinstance(download, NotFetchedError):
                raise download
            if download is not None:
                offer = self.offer(package.name, self._manifest(package))
                package = replace(
                    package, file=offer.file, digest=self._archives.take(offer.file, download, offer.digest)
                )
        except NotFetchedError as error:
            package = replace(package, state=error.state, detail=error.detail)
        self._found.add(requirement, package, parent.label if parent else "")
        if parent:
            self._found.add(
                requirement, parent, parent.label, [(requirement.alias or package.name, package.key)]
            )
        asked = (
            (replace(each, place=package.place) for each in self._asked_by(package)) if package.digest else ()
        )
        return [_Ask(each, package) for each in asked if not self._found.is_elsewhere(each, package.label)]

    def _asked_by(self, package: Dependency) -> Iterator[Requirement]:
        """The registry's record and the archive can disagree, and npm goes by either."""
        members, asked = self._archives.members[package.digest], list[Requirement | None]()
        if lock := members.get("npm-shrinkwrap.json"):
            try:
                asked += in_npm_lock(lock.data.decode("utf-8-sig", errors="replace"), with_tools=False)
            except ValueError:
                asked = []
        for manifest in (self._manifest(package), metadata.npm_manifest(members)):
            optional = {
                n
                for n, v in mapping(manifest.get("peerDependenciesMeta")).items()
                if mapping(v).get("optional")
            }
            peers = {n: v for n, v in mapping(manifest.get("peerDependencies")).items() if n not in optional}
            table = {
                **peers,
                **mapping(manifest.get("dependencies")),
                **mapping(manifest.get("optionalDependencies")),
            }
            unbundled = (
                name for name in table if name and f"node_modules/{name}/package.json" not in members
            )
            asked += (npm_requirement(name, text_of(table[name])) for name in unbundled)
        return filter(None, dict.fromkeys(asked))


def _tried(work: Callable[..., _T], argument: object) -> _T | NotFetchedError:
    try:
        return work(argument)
    except NotFetchedError as error:
        return error


def _best(listing: _Listing, wanted: str, there: Sequence[str]) -> str:
    if (exact := text_of(listing.tags.get(wanted)) or wanted) in listing.versions:
        return exact
    for versions in (there, [text_of(listing.tags.get("latest"))], list(listing.versions)):
        try:
            best = nodesemver.max_satisfying(
                [v for v in versions if v in listing.versions], wanted or "*", loose=True
            )
        except ValueError:
            continue
        if best:
            return str(best)
    latest = text_of(listing.tags.get("latest"))
    return latest if wanted in ("", "*") and latest in listing.versions else ""


def _allows(listed: object, ours: str) -> bool:
    names = list(map(text_of, items(listed)))
    return f"!{ours}" not in names and (
        ours in names or "any" in names or all(n.startswith("!") for n in names)
    )
