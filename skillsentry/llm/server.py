"""Gets one request answered: waits out rate limits, retries, and gives up features that are refused."""

import random
import threading
import time
import weakref
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from skillsentry.config.endpoint import Endpoint
from skillsentry.domain import deadline
from skillsentry.domain.errors import InfrastructureError
from skillsentry.llm.failures import Fault, ServerFailure, adapted, lasting
from skillsentry.llm.wire import Completion, fault_in, one_line, read_completion

_LARGEST_ANSWER = 16 * 2**20
_SECONDS_TO_CONNECT = 10.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 30.0
_SHORTEST_SECRET = 8  # local servers take a dummy word as their key, and it may occur in any answer
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _Unreachable(Fault):
    pass


class Server:
    def __init__(self, endpoint: Endpoint, sleep: Callable[[float], None] = time.sleep) -> None:
        self.endpoint = endpoint  # as adapted to what the server accepts
        self._key, self._sleep = endpoint.key(), sleep
        self._slots = threading.Semaphore(endpoint.concurrency)
        # A redirect would send the prompt somewhere that the user did not name.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=urlsplit(endpoint.url).hostname not in _LOOPBACK
        )
        weakref.finalize(self, http.close)
        # The SDK's own retries would repeat a spent quota and give up on a long rate limit.
        self._sdk = openai.OpenAI(
            api_key=self._key or "none",
            base_url=endpoint.url,
            max_retries=0,
            http_client=http,
        )

    def complete(self, compose: Callable[[Endpoint], dict[str, Any]]) -> Completion:
        """`compose` writes the request in an endpoint's dialect."""
        failures, limited, waited = 0, 0, 0.0
        with self._slots:
            while True:
                endpoint = self.endpoint
                request = compose(endpoint)
                try:
                    return self._send(request)
                except Fault as caught:
                    fault = caught
                deadline.check()
                if simpler := adapted(fault, endpoint, request):
                    if self.endpoint is endpoint:
                        self.endpoint = simpler
                    continue
                if error := lasting(fault, endpoint):
                    raise error
                if fault.status == 429:
                    pause, limited = max(fault.retry_after or 0, _pause(limited)), limited + 1
                    if (waited := waited + pause) > endpoint.rate_limit_wait:
                        raise ServerFailure(f"The rate limit of {endpoint.url} did not lift: {fault.text}")
                elif failures < endpoint.retries:
                    pause = max(min(fault.retry_after or 0, _LONGEST_PAUSE), _pause(failures))
                    failures += 1
                elif isinstance(fault, _Unreachable):
                    raise InfrastructureError(
                        f"Cannot reach {endpoint.url}: {fault.text}",
                        "Check the base URL, and that the server is running.",
                    )
                else:
                    raise ServerFailure(f"{endpoint.url} kept failing: {fault.text}")
                self._sleep(deadline.at_most(pause))

    def _send(self, request: dict[str, Any]) -> Completion:
        seconds = deadline.at_most(self.endpoint.timeout)
        end, body = time.monotonic() + seconds, bytearray()
        timeout = httpx2.Timeout(seconds, connect=deadline.at_most(_SECONDS_TO_CONNECT))
        too_slow = Fault(0, f"no answer within {self.endpoint.timeout:g} seconds")
        try:
            with self._sdk.chat.completions.with_streaming_response.create(
                **request, timeout=timeout
            ) as response:
                # A queued request is kept alive with blank lines, so the socket's own timeout is no bound.
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > end:
                        raise too_slow
                    if len(body) > _LARGEST_ANSWER:
                        raise Fault(0, "the answer has no end")
        except openai.APIStatusError as error:
            text = self._without_key(error.response.text)
            raise fault_in(error.status_code, text, _retry_after(error.response.headers)) from None
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            cause = error if isinstance(error, httpx2.HTTPError) else error.__cause__ or error
            if isinstance(cause, httpx2.ReadTimeout | httpx2.WriteTimeout):
                raise too_slow from None
            raise _Unreachable(0, one_line(self._without_key(str(cause) or type(cause).__name__))) from None
        return read_completion(self._without_key(body.decode(errors="replace")))

    def _without_key(self, text: str) -> str:
        """Servers quote a wrong key back. Whatever they say may reach the box, a report or the cache."""
        if len(self._key) < _SHORTEST_SECRET:
            return text
        return text.replace(self._key, "[key]").replace(self._key.replace("/", "\\/"), "[key]")


def _pause(attempt: int) -> float:
    return min(_FIRST_PAUSE * 2.0 ** min(attempt, 10), _LONGEST_PAUSE) * random.uniform(0.75, 1)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    given = headers.get("retry-after", "")
    with suppress(ValueError):
        return seconds if (seconds := float(given)) >= 0 else None
    with suppress(ValueError):
        return parsedate_to_datetime(given).timestamp() - time.time()
    return None
