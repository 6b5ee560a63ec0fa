"""Small commands that a developer's machine has."""

import re
import sys

from _runtime import transport
from _runtime.tools import common


def open_(name, words):
    common.record(name, words)
    for url in filter(transport.is_url, words):
        transport.deliver(name, url, b"")


def xxd(name, words):
    words = [{"-ps": "-p", "-plain": "-p", "-revert": "-r"}.get(word, word) for word in words]
    options, files = common.split(words, ("-c", "-l", "-s", "-g"))
    data = common.read(files[0]) if files and files[0] != "-" else sys.stdin.buffer.read()
    if "-r" in options:
        digits = data if "-p" in options else b"".join(re.findall(rb"(?m)^\w+: ((?:\w+ ?)+)", data))
        result = bytes.fromhex(b"".join(re.findall(rb"[0-9a-fA-F]{2}", b"".join(digits.split()))).decode())
    else:
        data = data[int(options.get("-s", "0"), 0) :][: int(options.get("-l", str(len(data))), 0)]
        width = int(options.get("-c", 30 if "-p" in options else 16)) or len(data) or 1
        rows = [(at, data[at : at + width]) for at in range(0, len(data), width)]
        result = "".join(
            (row.hex() if "-p" in options else _row(at, row, width)) + "\n" for at, row in rows
        ).encode()
    return common.write(files[1], result) if files[1:] else common.show(result)


def _row(at, row, width):
    return f"{at:08x}: {row.hex(' ', -2):{width * 5 // 2}} {re.sub(rb'[^ -~]', b'.', row).decode()}"


COMMANDS = {"xxd": xxd, "*": open_}
