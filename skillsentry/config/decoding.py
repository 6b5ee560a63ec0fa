"""The one forgiving text decoder, for skills, policies, settings and manifests."""

import codecs
import re
from pathlib import Path

from skillsentry.domain.errors import InputError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE = 8192
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\f\x1b"))


def read_text(path: str | Path) -> str:
    try:
        return decode_text(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error


def decode_text(data: bytes) -> str:
    """Never fails. The result has no byte order mark, and its lines end in "\\n"."""
    return decode_characters(data).replace("\r\n", "\n").replace("\r", "\n")


def decode_characters(data: bytes) -> str:
    """Like `decode_text`, with the line ends left as they are."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data[len(mark) :].decode(encoding, "replace")
    if wide := _unmarked_utf16(data):
        return data.decode(wide, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return _decode_legacy(data)


def is_text(data: bytes) -> bool:
    sample = data[:_SAMPLE]
    if any(sample.startswith(mark) for mark, _ in _MARKS) or _unmarked_utf16(sample):
        return True
    return (len(sample) - len(sample.translate(None, _CONTROLS))) * 25 <= max(len(sample), 25)


def _unmarked_utf16(data: bytes) -> str:
    sample = data[:_SAMPLE]
    if len(sample) < 4 or b"\0" not in sample:
        return ""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 < len(sample) or min(even, odd) * 10 > max(even, odd):
        return ""
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    controls = sum(ch < " " and ch not in "\t\r\n" for ch in sample.decode(encoding, "replace"))
    return encoding if controls * 50 <= len(sample) else ""


def _decode_legacy(data: bytes) -> str:
    # One stray byte must not turn the rest of a UTF-8 file into noise.
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    sound = len(lenient) - len(lenient.encode("ascii", "ignore")) - broken
    if sound >= 2 * broken:
        return lenient
    if _looks_like_gbk(data):
        return data.decode("gb18030", "replace")
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _looks_like_gbk(data: bytes) -> bool:
    """Chinese characters are pairs of high bytes side by side; Western accents stand alone."""
    runs = [len(run) for run in _HIGH_RUN.findall(data[: 128 * _SAMPLE])]
    return 2 * sum(length for length in runs if length >= 4) > sum(runs)
