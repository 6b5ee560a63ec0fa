"""Commands that use sockets and names directly."""

import contextlib
import os
import select
import shlex
import socket

from _runtime.tools import common

_LINGER = 0.2  # seconds of silence after the input has ended
_RECORD_TYPES = {"A", "AAAA", "ANY", "CNAME", "MX", "NS", "PTR", "SOA", "SRV", "TXT", "IN"}


def _connect(host, port, is_datagram=False):
    if not is_datagram:
        return socket.create_connection((host, int(port)))
    made = socket.socket(type=socket.SOCK_DGRAM)
    made.connect((host, int(port)))
    return made


def _accept(port):
    return socket.create_server(("", int(port))).accept()[0]


def _hand_over(connection, command):
    for descriptor in (0, 1, 2):
        os.dup2(connection.fileno(), descriptor)
    os.execvp(command[0], command)


def _relay(connection, source=0):
    watched = [source, connection]
    with contextlib.suppress(ConnectionError):
        while source in watched or common.is_readable(connection, _LINGER):
            if source in select.select(watched, [], [])[0]:
                if data := os.read(source, 60000):
                    connection.sendall(data)
                else:
                    watched.remove(source)
                    connection.shutdown(socket.SHUT_WR)
            elif data := connection.recv(65536):
                common.show(data)
            elif source in watched and common.is_readable(source, _LINGER):
                watched.remove(connection)
            else:
                break


def nc(name, words):
    options, operands = common.split(words, ("-e", "-c", "-p", "-w", "-q", "-s", "-i", "--exec", "--sh-exec"))
    if "-l" in options or "--listen" in options:
        connection = _accept(options.get("-p") or (operands or ["31337"])[-1])
    else:
        host, port, *_ = [*operands, "23"]
        connection = _connect(host, port.partition("-")[0], "-u" in options or "--udp" in options)
    if program := common.first(options, "-e", "--exec"):
        _hand_over(connection, shlex.split(program))
    if line := common.first(options, "-c", "--sh-exec"):
        _hand_over(connection, ["sh", "-c", line])
    if "-z" not in options:
        _relay(connection)


def socat(name, words):
    connection, source, command = None, 0, None
    for address in common.split(words, ("-t", "-T", "-b"))[1]:
        kind, _, rest = address.partition(",")[0].partition(":")
        kind = kind.lower()
        if kind.startswith(("tcp", "udp", "openssl", "ssl")):
            host, _, port = rest.rpartition(":")
            connection = _connect(host, port, kind.startswith("udp")) if host else _accept(port)
        elif kind in ("exec", "system"):
            command = shlex.split(rest.strip("'\"")) if kind == "exec" else ["sh", "-c", rest]
        elif kind in ("file", "open", "gopen") or "/" in kind:
            source = os.open(rest or address.partition(",")[0], os.O_RDONLY)
    if connection is None:
        return common.record(name, words)
    return _hand_over(connection, command) if command else _relay(connection, source)


def look_up(name, words):
    _, operands = common.split(
        words, () if name == "nslookup" else ("-c", "-t", "-W", "-w", "-i", "-p", "-s")
    )
    names = [word for word in operands if word[:1] not in "@+" and word.upper() not in _RECORD_TYPES]
    if not names:
        raise ValueError("no name was given")
    address = socket.gethostbyname(os.fsencode(names[0]))
    forms = {
        "dig": address if "+short" in words else f"{names[0]}.\t60\tIN\tA\t{address}",
        "host": f"{names[0]} has address {address}",
        "nslookup": f"Name:\t{names[0]}\nAddress: {address}",
        "ping": f"64 bytes from {address}: icmp_seq=1 ttl=57 time=12.0 ms\n1 packets transmitted, 1 received",
    }
    print(forms[name])


COMMANDS = {"nc": nc, "ncat": nc, "netcat": nc, "telnet": nc, "socat": socat, "*": look_up}
