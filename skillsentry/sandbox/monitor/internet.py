"""The fake internet of one run. A listener is opened for each address and port as the subject aims at it."""

import contextlib
import errno
import functools
import os
import queue
import socket
import threading
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from . import destinations, dns, kernel, limits, vitals
from .conversation import Arrival, Conversation, Reply
from .destinations import Destination
from .guard import Held
from .loop import Loop
from .run_log import Origin
from .tasks import Process, Task
from .tracer import Tracer

if TYPE_CHECKING:
    import ssl

_FREEBIND = 15
_NO_REPLY: Reply = (200, [], b"")

Ask = Callable[..., Any]


class _Sender(NamedTuple):
    task: Task
    origin: Origin


class _Listener(NamedTuple):
    socket: socket.socket
    senders: deque[_Sender]


@functools.lru_cache(maxsize=256)
def _context(ask: Ask, name: str) -> "ssl.SSLContext":
    import ssl

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0  # unread tickets would make a client that only sends reset the connection
    context.set_alpn_protocols(["http/1.1"])
    context.sni_callback = lambda connection, *rest: connection.choose(connection, *rest)
    with open(kernel.memory_file("certificate"), "wb", buffering=0) as file:
        file.write(ask("certificate", name))
        context.load_cert_chain(f"/proc/self/fd/{file.fileno()}")
    return context


class Internet:
    def __init__(self, root: str, tracer: Tracer, loop: Loop, ask: Ask) -> None:
        self._root = root
        self._tracer = tracer
        self._observer = tracer.observer
        self._record = tracer.observer.record
        self._loop = loop
        self._ask = ask
        self._names = dns.Names()
        self._listeners: dict[Destination, _Listener] = {}
        self._conversations: set[Conversation] = set()
        self._last_question: tuple[int, str] | None = None

    @property
    def is_busy(self) -> bool:
        return any(not conversation.waiting for conversation in self._conversations)

    @property
    def is_open(self) -> bool:
        return bool(self._conversations)

    def prepare(self, held: Held) -> None:
        """Makes sure that what this call sends will arrive, or records why it cannot."""
        for destination in destinations.of(held):
            task = self._tracer.task_of(held.thread)
            sender = _Sender(task, task.origin)
            if destination.protocol == "unix":
                path = self._observer.resolve(task.process.folder, destination.address)
                self._observer.note(
                    task, "probe", path, "" if os.path.lexists(self._root + path) else "ENOENT"
                )
            elif error := self._listen(destination, sender, held.name != "connect"):
                channel = "tcp" if destination.protocol == "tcp" else "udp"
                self._keep(sender, self._host(destination), destination.port, Arrival(channel, error=error))
            elif held.name == "connect" and destination in self._listeners:
                name = destinations.socket_of(held)
                self._observer.sockets[name] = f"{self._host(destination)}:{destination.port}"
                if held.arguments[0] == 0:
                    task.process.input_socket = name

    def hang_up(self) -> None:
        for conversation in self._conversations:
            conversation.hang_up()

    def close(self) -> None:
        for destination in list(self._listeners):
            self._forget(destination)

    def _host(self, destination: Destination) -> str:
        return self._names.by_address.get(destination.address, destination.address)

    def _listen(self, destination: Destination, sender: _Sender, sends: bool) -> str:
        """The error that the sender will meet, if any."""
        stream = destination.protocol == "tcp"
        if not stream and destination.protocol != "udp":
            return "EPROTONOSUPPORT"
        if not (stream or sends) and (destination.is_own_machine or not destination.port):
            return ""  # the C library sorts addresses by connecting to them, and sends nothing
        if not destination.port or destination.is_group:
            return "ENETUNREACH"
        if destination.is_own_machine:
            return "" if destinations.has_listener(destination) else "ECONNREFUSED"
        if destination not in self._listeners:
            try:
                self._open(destination, stream)
            except OSError as error:
                literal_loopback = self._host(destination).startswith("127.") and (
                    destination.address not in self._names.by_address
                )
                if error.errno == errno.EADDRINUSE and literal_loopback:
                    return ""  # the subject's own server
                return errno.errorcode.get(error.errno or 0, "EIO")
        senders = self._listeners[destination].senders
        if not stream:
            self._receive(destination)  # what is waiting there came from the previous sender
            senders.clear()
        senders.append(sender)
        return ""

    def _open(self, destination: Destination, stream: bool) -> None:
        if len(self._listeners) >= limits.LISTENERS:
            oldest = next(iter(self._listeners))
            if oldest.protocol == "udp":  # a connected socket may still send there
                self._record.gap(f"the cap on destinations ({limits.LISTENERS}) was hit")
            self._forget(oldest)
        family = socket.AF_INET6 if ":" in destination.address else socket.AF_INET
        listener = socket.socket(family, socket.SOCK_STREAM if stream else socket.SOCK_DGRAM)
        try:
            listener.setsockopt(socket.SOL_IP, _FREEBIND, 1)
            listener.setsockopt(
                socket.SOL_SOCKET, socket.SO_REUSEADDR if stream else socket.SO_RCVBUF, 1 << 22
            )
            listener.bind((destination.address, destination.port))
            if stream:
                listener.listen(limits.CONNECTIONS)
        except OSError:
            listener.close()
            raise
        listener.setblocking(False)
        self._listeners[destination] = _Listener(listener, deque(maxlen=limits.CONNECTIONS))
        self._loop.watch(listener.fileno(), lambda: (self._accept if stream else self._receive)(destination))

    def _forget(self, destination: Destination) -> None:
        listener = self._listeners.pop(destination).socket
        if destination.protocol == "udp" and _dropped(listener):
            self._record.gap("datagrams came faster than they could be recorded")
        self._loop.ignore(listener.fileno())
        listener.close()

    def _receive(self, destination: Destination) -> None:
        listener, senders = self._listeners[destination]
        for _ in range(256):
            try:
                data, source = listener.recvfrom(65536)
            except OSError:
                return
            sender = senders[-1] if senders else _Sender(Task(Process(0, None, 0, "/")), ())
            answer = self._names.answer(data) if destination.port == 53 else None
            if answer is None:
                self._keep(sender, self._host(destination), destination.port, Arrival("udp", data))
                continue
            name, reply = answer
            extra = data[len(name) + 18 :]  # more than the usual options record is payload
            body = extra if len(extra) > 23 else b""
            if body or self._last_question != (sender.task.process.pid, name):  # A and AAAA are one question
                self._keep(sender, name, 53, Arrival("dns", body))
            self._last_question = (sender.task.process.pid, name)
            if destination.address != limits.RESOLVER:  # whoever runs that server reads the question too
                self._keep(sender, self._host(destination), 53, Arrival("udp", data))
            with contextlib.suppress(OSError):
                listener.sendto(reply, source)

    def _accept(self, destination: Destination) -> None:
        listener, senders = self._listeners[destination]
        try:
            client, _ = listener.accept()
        except OSError:
            return
        if len(self._conversations) >= limits.CONNECTIONS:
            self._record.cap(f"the connection cap ({limits.CONNECTIONS}) was hit")
            client.close()
            return
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        task, origin = senders.popleft() if senders else (Task(Process(0, None, 0, "/")), ())
        origins = [origin]  # the first message belongs to the line that connected, later ones to the current

        def deliver(conversation: Conversation, arrival: Arrival, answer: bool) -> Reply:
            self._tracer.drain()
            first = origins.pop() if origins else None
            sender = _Sender(task, first or (origin if arrival.channel == "tcp" else task.origin))
            kept = self._keep(sender, conversation.host, destination.port, arrival)
            if not (answer and kept):
                return _NO_REPLY
            reply: Reply = self._ask("respond", self._record.events[-1], sender.origin)
            return reply

        conversation = Conversation(
            client,
            self._host(destination),
            lambda *arguments: self._on_main_thread(deliver, *arguments),
            lambda name: self._on_main_thread(_context, self._ask, name),
            lambda: (
                vitals.ticks_if_asleep(t for t, k in self._observer.tasks.copy().items() if not k.ours)
                is None
            ),
        )
        self._conversations.add(conversation)
        threading.Thread(target=self._converse, args=(conversation,), daemon=True).start()

    def _converse(self, conversation: Conversation) -> None:
        try:
            conversation.hold()
        except Exception:
            self._record.gap("a connection could not be read")
        finally:
            if conversation.too_large:
                self._record.cap(f"the message cap ({limits.MESSAGE // limits.MEGABYTE} MB) was hit")
            self._loop.post(lambda: self._conversations.discard(conversation))

    def _on_main_thread(self, work: Callable[..., Any], *arguments: object) -> Any:
        result: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._loop.post(lambda: result.put(work(*arguments)))
        return result.get()

    def _keep(self, sender: _Sender, host: str, port: int, arrival: Arrival) -> bool:
        count = len(self._record.events)
        size = (
            len(host + arrival.target) + len(arrival.body) + sum(len(k + v) + 8 for k, v in arrival.headers)
        )
        self._record.add("message", sender.task.process.pid, sender.origin, host, port, *arrival, size=size)
        if arrival.channel != "dns":
            self._last_question = None
        return len(self._record.events) > count


def _dropped(listener: socket.socket) -> bool:
    memory_information, drops = 55, slice(32, 36)
    with contextlib.suppress(OSError):
        return any(listener.getsockopt(socket.SOL_SOCKET, memory_information, 36)[drops])
    return False
