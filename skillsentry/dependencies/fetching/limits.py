"""How much is fetched for one skill, and what is raised for a package that is not."""

from skillsentry.domain.dependencies import State

MEGABYTE = 1 << 20
ARCHIVE = 64 * MEGABYTE
PAGE = 64 * MEGABYTE
UNPACKED = 300 * MEGABYTE  # all packages together
FILES = 60_000
PACKAGES = 500
BUILDS = 6
SECONDS = 120.0
CACHE = 2048 * MEGABYTE


class NotFetchedError(Exception):
    def __init__(self, state: State, detail: str) -> None:
        super().__init__(detail)
        self.state, self.detail = state, detail


def over_cap(what: str) -> NotFetchedError:
    return NotFetchedError(State.OVER_CAP, f"over the cap of {what}")
