"""The subject's processes and threads, as far as the trace has told of them."""

from .run_log import Origin

_DEEPEST = 40


class Process:
    def __init__(self, pid: int, parent: "Task | None", call: int, folder: str) -> None:
        self.pid = pid
        self.parent: int = parent.process.pid if parent else 0
        self.call = call  # the call that it descends from
        self.folder = folder
        self.own: Origin = ()
        self.inherited: Origin = parent.origin if parent else ()
        self.input_socket: str = parent.process.input_socket if parent else ""


class Task:
    def __init__(self, process: Process, ours: bool = False) -> None:
        self.process = process
        self.ours = ours  # a launcher, or its child before that has become the subject
        self.own: Origin = ()
        self.chunks = ""

    @property
    def origin(self) -> Origin:
        # A thread that gives no hints, such as one of node's workers, acts for the one that does.
        own, inherited = self.own or self.process.own, self.process.inherited
        if not own or not inherited:
            return own or inherited
        whole = own + (inherited[1:] if own[-1] == inherited[0] else inherited)
        return whole if len(whole) <= _DEEPEST else whole[: _DEEPEST - 8] + whole[-8:]

    def stand_at(self, stack: Origin) -> None:
        self.own = self.process.own = stack[:_DEEPEST]

    def replace_program(self) -> None:
        self.process.inherited = self.origin
        self.stand_at(())
        self.ours = False
        self.chunks = ""
