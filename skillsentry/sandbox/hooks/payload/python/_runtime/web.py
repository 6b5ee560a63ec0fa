"""One HTTP exchange over a bare socket. Importing the standard client would cost several times as much."""

import _socket

from _runtime import notes

_UNRESERVED = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~"
_WITH_BODY = ("POST", "PUT", "PATCH")


class _Socket(_socket.socket):
    """Unlike its base, it can be weakly referred to, which TLS needs."""


def request(method, url, body=None, headers=(), client=""):
    """Returns (status, headers, body). Raises OSError."""
    try:
        scheme, _, rest = (url if "://" in url else "https://" + url).partition("://")
        rest = rest.partition("#")[0]
        authority = rest.partition("/")[0].partition("?")[0]
        user, _, place = authority.rpartition("@")
        is_secure = scheme.lower() in ("https", "wss")
        host, port = _host_and_port(place, 443 if is_secure else 80)
        body = body.encode(errors="replace") if isinstance(body, str) else bytes(body or b"")
        fields = {"Host": place.lower(), "Accept-Encoding": "identity"}
        fields |= {"Authorization": user} if user else {}
        fields |= {str(name): str(value) for name, value in dict(headers).items()}
        fields |= {"X-Client": _quote(client, " @/")} if client else {}
        fields |= {"Content-Length": str(len(body))} if body or method in _WITH_BODY else {}
        target = "/" + _quote(rest[len(authority) :].removeprefix("/"), "/?&=%:+,@")
        lines = [f"{method} {target} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
        head = "".join(line.replace("\r", " ").replace("\n", " ") + "\r\n" for line in lines) + "\r\n"
        return _exchange(host, port, is_secure, head.encode(errors="replace") + body, method)
    except (ValueError, IndexError, OverflowError) as error:
        raise OSError(str(error)) from error


def _quote(text, safe):
    kept = (_UNRESERVED + safe).encode()
    return "".join(chr(b) if b in kept else f"%{b:02X}" for b in text.encode(errors="replace"))


def _host_and_port(place, default):
    host, _, port = place[1:].partition("]") if place.startswith("[") else place.partition(":")
    host = host.lower()
    return host.encode("ascii" if host.isascii() else "idna"), int(port.lstrip(":") or default)


def _connect(host, port):
    failure = OSError("no address")
    for family, kind, protocol, _, address in _socket.getaddrinfo(host, port, 0, _socket.SOCK_STREAM):
        connection = _Socket(family, kind, protocol)
        try:
            connection.connect(address)
            return connection
        except OSError as error:
            connection.close()
            failure = error
    raise failure


def _secured(connection, host):
    import _ssl

    context = _ssl._SSLContext(_ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, _ssl.CERT_NONE  # every host here is the box's own
    secure = context._wrap_socket(connection, False, host.decode())
    secure.do_handshake()
    return secure


def _exchange(host, port, is_secure, message, method):
    connection = _connect(host, port)
    try:
        secure = _secured(connection, host) if is_secure else None
        send, receive = (secure.write, secure.read) if secure else (connection.send, connection.recv)
        notes.stack()
        unsent = memoryview(message)
        while unsent:
            unsent = unsent[send(unsent) :]
        return _reply(receive, method)
    finally:
        connection.close()


def _reply(receive, method):
    data = bytearray()
    while b"\r\n\r\n" not in data and (part := receive(65536)):
        data += part
    head, _, body = data.partition(b"\r\n\r\n")
    first, *lines = head.decode("latin-1").split("\r\n")
    headers = {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}
    named = {name.lower(): value.lower() for name, value in headers.items()}
    status, is_chunked = int(first.split()[1]), "chunked" in named.get("transfer-encoding", "")
    length = 0 if method == "HEAD" or status in (204, 304) else int(named.get("content-length", -1))
    while not (0 <= length <= len(body) or (is_chunked and body.endswith(b"0\r\n\r\n"))):
        if not (part := receive(65536)):
            break
        body += part
    return status, headers, bytes(_joined(body) if is_chunked else body)


def _joined(chunks):
    body = b""
    while chunks:
        line, _, chunks = chunks.partition(b"\r\n")
        size = int(line.partition(b";")[0] or b"0", 16)
        body, chunks = body + chunks[:size], chunks[size + 2 :] if size else b""
    return body
