"""Reads a SKILL.md that is served on its own. Its installers take that one file, and nothing beside it."""

import re
import time

from skillsentry.domain import deadline
from skillsentry.domain.errors import InputError
from skillsentry.skill import limits
from skillsentry.skill.addresses import public_source
from skillsentry.skill.limits import Budget, LimitError
from skillsentry.skill.tree import RawFile

_SECONDS_OF_SILENCE = 30
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype html|html)", re.IGNORECASE)


def download_skill(url: str, budget: Budget) -> RawFile:
    import httpx

    shown, data = public_source(url), bytearray()
    end = time.monotonic() + limits.FETCH_SECONDS
    try:
        with httpx.stream(
            "GET", url, follow_redirects=True, timeout=deadline.at_most(_SECONDS_OF_SILENCE)
        ) as response:
            if not response.is_success:
                raise InputError(f"cannot fetch {shown}: the server answered {response.status_code}")
            for part in response.iter_bytes():
                data += part
                Budget().spend(shown, len(data))
                deadline.check()
                if time.monotonic() > end:
                    raise LimitError(f"fetching {shown} took more than {limits.FETCH_SECONDS} s")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"cannot fetch {shown}: {str(error) or type(error).__name__}") from error
    if _WEB_PAGE.match(data):
        raise InputError(f"{shown} is a web page, not a SKILL.md: give the address of the raw file")
    budget.spend(shown, len(data))
    return RawFile("SKILL.md", bytes(data))
