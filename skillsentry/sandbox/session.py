"""One live run, as seen from the host."""

import posixpath
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from skillsentry.domain.box import Responder
from skillsentry.domain.trace import Call, CallResult, Message, Run
from skillsentry.domain.world import World
from skillsentry.sandbox import layout, records
from skillsentry.sandbox.hooks.setup import hook_setup
from skillsentry.sandbox.hooks.warm_start import WarmStart, warm_start
from skillsentry.sandbox.link import PATIENCE, Link
from skillsentry.sandbox.monitor import limits

if TYPE_CHECKING:
    from skillsentry.sandbox.authority import Authority

T = TypeVar("T")


class LiveSession:
    def __init__(self, link: Link, authority: "Authority", world: World, respond: Responder) -> None:
        self.reusable = False  # whether the monitor is fit for another run
        self._link = link
        self._authority = authority
        self._world = world
        self._respond = respond
        self._results: list[CallResult] = []
        self._run: Run | None = None
        self._has_started_python = False
        hooks = hook_setup(world, link.programs, link.has_snapshot)
        self._plain_variables = layout.variables(world, link.search_path)
        self._variables = [*self._plain_variables.items(), *world.variables, *hooks.variables]
        for order in link.packages.orders(world.packages):
            link.send(order)
        link.send([world.hostname, layout.files(world, hooks, authority.certificate, link.search_path)])

    def execute(self, call: Call) -> CallResult:
        folder = posixpath.normpath(posixpath.join(self._world.home, self._world.absolute(call.cwd)))
        variables = layout.settable([*self._variables, ("PWD", folder), *call.variables])
        request = [
            "execute",
            call.command,
            _encode(call.stdin),
            folder,
            variables,
            call.timeout,
            call.patience,
            self._warm_start(call, dict(variables).get("HOME", "")),
        ]
        result = self._request(request, call.timeout, lambda fields: records.result(call, fields))
        self._results.append(result)
        return result

    def _warm_start(self, call: Call, home: str) -> WarmStart | None:
        """A run's first script starts cold, so a test of one entry point has a fresh interpreter."""
        found = warm_start(call.command, home)
        is_first, self._has_started_python = (
            not self._has_started_python,
            self._has_started_python or bool(found),
        )
        return None if is_first else found

    def start_service(self, call: Call) -> None:
        variables = layout.settable([*self._plain_variables.items(), *call.variables])
        request = ["service", call.command, _encode(call.stdin), variables, call.timeout]
        self._request(request, call.timeout, lambda _: None)

    def collect(self) -> Run:
        def read(record: Any) -> Run:
            run = records.run(self._world, self._results, record)
            self.reusable = record["reusable"] is True
            return run

        if self._run is None:
            self._run = self._request(["collect"], 0, read)
        return self._run

    def _request(self, request: list[Any], seconds: float, read: Callable[[Any], T]) -> T:
        if self._run is not None:
            raise RuntimeError("The run has ended.")
        self._link.send(request)
        try:
            while (message := self._link.receive(seconds * limits.STRETCH + PATIENCE))[0] != "done":
                self._link.send(self._answer(message))
        except BaseException:
            self._link.close()  # it waits for an answer that will not come
            raise
        return self._checked(lambda: read(message[1]))

    def _answer(self, question: list[Any]) -> object:
        if question[0] == "certificate":
            return self._authority.issue(self._checked(lambda: records.checked(str, question[1])))
        reply = self._respond(self._checked(lambda: self._message(question[1], question[2])))
        return [reply.status, reply.headers, reply.body]

    def _message(self, fields: Any, origin: Any) -> Message:
        return records.checked(
            Message, records.event(self._world, fields, records.lines(self._world, origin))
        )

    def _checked(self, read: Callable[[], T]) -> T:
        try:
            return read()
        except (*records.MALFORMED, OverflowError) as error:
            raise self._link.failure("it sent a malformed record") from error


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")
