"""One TCP connection to the fake internet: TLS if the client starts it, then HTTP or raw bytes.

HTTP is read by hand and leniently: whatever a strict parser would refuse has still left the machine.
"""

import contextlib
import re
import select
import socket
from collections.abc import Callable
from http import HTTPStatus
from typing import TYPE_CHECKING, NamedTuple

from . import limits, websocket

if TYPE_CHECKING:
    import ssl

SILENCE = 0.25  # after this long, a client that says nothing is spoken to, or hung up on
_WEBSOCKET_REPLIES = 8  # a client that answers every reply would never stop
_REQUEST = re.compile(rb"([A-Z]{3,12}) ([^\r\n]+) HTTP/1\.([01])\r?\n")
_TLS_HELLO = re.compile(rb"(?:\A|\n)\x16\x03[\x00-\x04]..\x01", re.DOTALL)
_END_OF_HEAD = re.compile(rb"\r?\n\r?\n")
_OUR_HEADERS = ("content-length", "transfer-encoding", "connection")

Headers = list[tuple[str, str]]
Reply = tuple[int, Headers, bytes]


class Arrival(NamedTuple):
    channel: str
    body: bytes = b""
    method: str = ""
    target: str = ""
    headers: tuple[tuple[str, str], ...] = ()
    error: str = ""


class Conversation:
    """Runs on its own thread. The callbacks hand over to the monitor's main thread."""

    def __init__(
        self,
        client: socket.socket,
        host: str,
        deliver: Callable[["Conversation", Arrival, bool], Reply],
        context_for: Callable[[str], "ssl.SSLContext"],
        subject_is_busy: Callable[[], bool],
    ) -> None:
        self.client = client
        self.host = host
        self.waiting = False  # for the client, with nothing left to do until it speaks
        self.too_large = False
        self._deliver = deliver
        self._context_for = context_for
        self._subject_is_busy = subject_is_busy
        self._buffer = bytearray()
        self._secure = False
        self._ending = False

    def hold(self) -> None:
        try:
            if self._has_input(patient=False) and self.client.recv(2, socket.MSG_PEEK) == b"\x16\x03":
                if self._shake_hands():
                    self._talk(self._has_input(patient=False))
            else:
                self._talk(self._is_readable(0))
        except OSError:
            if not self._secure:
                self._deliver(self, Arrival("tcp", bytes(self._buffer)), False)
        finally:
            self.client.close()

    def hang_up(self) -> None:
        """The subject is gone: what it sent can still be read, and then the connection ends."""
        self._ending = True
        with contextlib.suppress(OSError):
            socket.socket.shutdown(self.client, socket.SHUT_RDWR)

    def _is_readable(self, seconds: float | None) -> bool:
        if self._secure and self.client.pending():  # type: ignore[attr-defined]
            return True
        poll = select.poll()
        poll.register(self.client, select.POLLIN)
        return bool(poll.poll(None if seconds is None else seconds * 1000))

    def _has_input(self, patient: bool) -> bool:
        if patient:
            self.waiting = True
            self._is_readable(None)
            self.waiting = False
            return True
        calm = 0
        for _ in range(200):  # a client that is only starved of processor time is not silent
            if self._is_readable(SILENCE / 5):
                return True
            calm += not self._subject_is_busy()
            if calm == 5:
                break
        return False

    def _shake_hands(self) -> bool:
        def choose(connection: "ssl.SSLSocket", name: str | None, _: object) -> None:
            if name and name.lower() != self.host:
                if self.host.replace(".", "").isdigit() or ":" in self.host:
                    self.host = name.lower()
                connection.context = self._context_for(name.lower())

        context = self._context_for(self.host)
        secure = context.wrap_socket(self.client, server_side=True, do_handshake_on_connect=False)
        self.client = secure
        secure.choose = choose  # type: ignore[attr-defined]
        try:
            secure.do_handshake()
        except OSError as error:
            reason = getattr(error, "reason", None) or "HANDSHAKE_FAILED"
            self._deliver(self, Arrival("https", error=reason), False)
            return False
        # No ticket follows the handshake, so a client under Nagle's rule would wait 40 ms for our ACK.
        secure.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        self._secure = True
        return True

    def _fill(self, patient: bool = True) -> bool:
        if len(self._buffer) > limits.MESSAGE:
            self.too_large = True
            return False
        try:
            data = self.client.recv(1 << 18) if self._has_input(patient) else b""
        except OSError:
            data = b""
        self._buffer += data
        return bool(data)

    def _send(self, data: bytes) -> None:
        self.waiting = True  # a client that reads nothing must not keep the call open
        with contextlib.suppress(OSError):
            self.client.sendall(data)
        self.waiting = False

    def _talk(self, spoke: bool) -> None:
        if spoke:
            self._fill()
        while spoke and re.fullmatch(rb"[A-Z]{1,12}( [^\n]*)?", self._buffer[:65536]) and self._fill(False):
            pass
        if not _REQUEST.match(self._buffer):
            self._talk_raw()
            return
        while _REQUEST.match(self._buffer):
            if not self._serve_request():
                self._send_end()
            while b"\n" not in self._buffer.lstrip() and self._fill():
                pass
            self._buffer = self._buffer.lstrip()
        if self._buffer:
            self._listen_to_rest()

    def _send_end(self) -> None:
        with contextlib.suppress(OSError):
            if self._secure:  # without TLS's own closing alert, some clients report an error
                self.client.setblocking(False)
                try:
                    self.client.unwrap()  # type: ignore[attr-defined]
                except OSError:
                    self.client.setblocking(True)
            socket.socket.shutdown(self.client, socket.SHUT_WR)

    def _talk_raw(self) -> None:
        first, self._buffer = bytes(self._buffer), bytearray()
        self._send(self._deliver(self, Arrival("tcp", first), True)[2])
        self._listen_to_rest()

    def _listen_to_rest(self) -> None:
        """Closes our half after a short quiet, but goes on reading: a client may wait before it sends."""
        for patient in (False, True):
            while self._fill(patient):
                pass
            if self._buffer:
                # TLS that starts late is not answered, so what it was to carry has not been seen.
                error = "TLS_NOT_ANSWERED" if _TLS_HELLO.search(self._buffer) else ""
                self._deliver(self, Arrival("tcp", bytes(self._buffer), error=error), False)
                self._buffer.clear()
            if self.too_large:
                return
            if not patient:
                self._send_end()

    def _take(self, size: int) -> bytes:
        while len(self._buffer) < size and self._fill():
            pass
        taken = bytes(self._buffer[:size])
        del self._buffer[:size]
        return taken

    def _take_line(self) -> bytes:
        while b"\n" not in self._buffer and self._fill():
            pass
        return self._take(self._buffer.find(b"\n") + 1 or len(self._buffer))

    def _take_chunks(self) -> bytes:
        body = bytearray()
        while line := self._take_line():
            size = re.fullmatch(rb"([0-9a-fA-F]{1,8})\s*", line)
            if size is None:  # an extension, a trailer or nonsense: sent all the same
                body += line
                size = re.match(rb"([0-9a-fA-F]{1,8});", line)
            if size and not int(size[1], 16):
                while (trailer := self._take_line()).strip() and len(body) <= limits.MESSAGE:
                    body += trailer
                break
            if size:
                body += self._take(int(size[1], 16)) + self._take_line().rstrip(b"\r\n")
            if len(body) > limits.MESSAGE:
                self.too_large = True
                break
        return bytes(body)

    def _serve_request(self) -> bool:
        """Whether the connection stays open."""
        while not (end := _END_OF_HEAD.search(self._buffer)) and self._fill():
            pass
        head = self._take(end.end() if end else len(self._buffer)).decode(errors="backslashreplace")
        first, *lines = head.rstrip().split("\n")
        method, rest = first.strip().split(" ", 1)
        target, _, version = rest.rpartition(" ")
        headers = tuple((k.strip(), v.strip()) for k, _, v in (line.partition(":") for line in lines))
        named = {name.lower(): value.lower() for name, value in headers}
        if named.get("expect") == "100-continue":
            self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
        if "chunked" in named.get("transfer-encoding", ""):
            body = self._take_chunks()
        else:
            length = named.get("content-length", "")
            body = self._take(int(length) if re.fullmatch(r"[0-9]{1,15}", length) else 0)
        arrival = Arrival("https" if self._secure else "http", body, method, target, headers)
        if named.get("upgrade") == "websocket" and "sec-websocket-key" in named:
            self._talk_websocket(arrival)
            return False
        stay = version == "HTTP/1.1" and "close" not in named.get("connection", "") and not self.too_large
        self._send(_response(self._deliver(self, arrival, True), method, stay))
        return stay

    def _talk_websocket(self, opening: Arrival) -> None:
        """Each message is recorded, and answered, like a POST to the same address."""

        def say(reply: Reply) -> None:
            self._send(websocket.frame(websocket.TEXT, reply[2].decode(errors="replace").encode()))

        greeting = self._deliver(self, opening, True)
        self._send(websocket.acceptance({name.lower(): value for name, value in opening.headers}))
        if not self._buffer and not self._fill(patient=False):
            say(greeting)
        message, replies = bytearray(), 0
        while not self.too_large and (found := websocket.read_frame(self._take)):
            kind, is_last, payload = found
            if kind >= websocket.CLOSE:
                if payload:
                    self._deliver(self, opening._replace(method="POST", body=payload), False)
                if kind != websocket.PONG:
                    self._send(websocket.frame(websocket.PONG if kind == websocket.PING else kind, payload))
                if kind == websocket.CLOSE:
                    break
                continue
            message += payload
            self.too_large |= len(message) > limits.MESSAGE
            if is_last:
                replies += 1
                reply = self._deliver(self, opening._replace(method="POST", body=bytes(message)), True)
                message.clear()
                if replies <= _WEBSOCKET_REPLIES:
                    say(reply)
        if message:
            self._deliver(self, opening._replace(method="POST", body=bytes(message)), False)


def _response(reply: Reply, method: str, stay: bool) -> bytes:
    status, headers, body = reply
    try:
        phrase = HTTPStatus(status).phrase
    except ValueError:
        phrase = "Status"
    body = b"" if status in (204, 304) else body
    lines = [
        f"HTTP/1.1 {status} {phrase}",
        *(f"{name}: {value}" for name, value in headers if name.lower() not in _OUR_HEADERS),
        f"Content-Length: {len(body)}",
        f"Connection: {'keep-alive' if stay else 'close'}",
    ]
    head = "".join(re.sub(r"[\r\n]", " ", line) + "\r\n" for line in lines) + "\r\n"
    return head.encode(errors="replace") + (b"" if method == "HEAD" else body)
