"""Requests to the user's registries, and to nothing that a skill or a package chose."""

import time
from collections.abc import Sequence
from urllib.parse import urlsplit

import httpx

from skillsentry.dependencies.fetching import limits
from skillsentry.dependencies.fetching.configured import Configured, Server
from skillsentry.dependencies.fetching.limits import NotFetchedError
from skillsentry.dependencies.specifiers import host_of
from skillsentry.domain import deadline
from skillsentry.domain.contract import host_matches
from skillsentry.domain.dependencies import State

_TIMEOUT = httpx.Timeout(20.0, connect=3.0)
_SECONDS_LEFT_ALONE = 600.0

# Kept for the process, so that a batch's worker waits for a dead server once, and not for every skill.
_failed_at: dict[str, float] = {}
_has_answered: set[str] = set()


class Client:
    """May be used from several threads."""

    def __init__(self, listed_hosts: Sequence[str]) -> None:
        self.configured = Configured(listed_hosts)
        trust = httpx.create_ssl_context()
        for path in self.configured.authorities():
            trust.load_verify_locations(path)
        self._http = httpx.Client(verify=trust, timeout=_TIMEOUT, follow_redirects=True)
        self._deadline = time.monotonic() + min(limits.SECONDS, deadline.seconds_left() / 2)

    def close(self) -> None:
        self._http.close()

    def page(self, server: Server, path: str, accept: str) -> bytes | None:
        """None if the registry has no such name."""
        return self._get(server, f"{server.url}/{path}", accept, limits.PAGE)

    def archive(self, server: Server, url: str) -> bytes:
        """Some registries repeat the address that a publisher gave, so it must be the registry's own."""
        is_listed = _origin(url) == f"https://{host_of(url)}" and host_matches(
            host_of(url), server.file_hosts
        )
        if not is_listed and _origin(url) != _origin(server.url):
            detail = f"its registry sends for it to {host_of(url) or 'another place'}, which is never asked"
            raise NotFetchedError(State.UNLISTED_SOURCE, detail)
        data = self._get(server, url, "*/*", limits.ARCHIVE)
        if data is None:
            raise NotFetchedError(State.UNREACHABLE, "its registry lists an archive that it does not serve")
        return data

    def _get(self, server: Server, url: str, accept: str, most: int) -> bytes | None:
        origin, headers = _origin(url), {"Accept": accept}
        unreachable = NotFetchedError(State.UNREACHABLE, f"{host_of(url)} could not be reached")
        if time.monotonic() < _failed_at.get(origin, -_SECONDS_LEFT_ALONE) + _SECONDS_LEFT_ALONE:
            raise unreachable
        if server.authorization and origin == _origin(server.url):
            headers["Authorization"] = server.authorization
        self._check_time()
        try:
            with self._http.stream("GET", url, headers=headers) as response:
                _has_answered.add(origin)
                return self._body(response, host_of(url), most)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # One package's broken download must not switch the registry off for the next skill.
            if origin not in _has_answered or isinstance(error, httpx.ConnectTimeout):
                _failed_at[origin] = time.monotonic()
            raise unreachable from error

    def _body(self, response: httpx.Response, host: str, most: int) -> bytes | None:
        if response.status_code in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            return None
        if not response.is_success:
            raise NotFetchedError(State.UNREACHABLE, f"{host} answered {response.status_code}")
        data, announced = bytearray(), response.headers.get("Content-Length", "")
        for part in response.iter_bytes():
            data += part
            if max(len(data), int(announced) if announced.isdecimal() else 0) > most:
                raise limits.over_cap(f"{most // limits.MEGABYTE} MB for one download")
            self._check_time()
        return bytes(data)

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise NotFetchedError(State.UNREACHABLE, "the time for fetching ran out")


def _origin(url: str) -> str:
    """With any login in it, so that such an address equals no registry's."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return f"{parts.scheme}://{parts.netloc}".lower()
