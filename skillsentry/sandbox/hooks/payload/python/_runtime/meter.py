"""The monitor's clock."""

import mmap

with open("/etc/runtime/spent", "rb") as _file:
    _milliseconds = mmap.mmap(_file.fileno(), 4, prot=mmap.PROT_READ)


def spent() -> float:
    """The seconds that this command has computed or slept. A busy machine does not add to them."""
    return int.from_bytes(_milliseconds[:], "little") / 1000
