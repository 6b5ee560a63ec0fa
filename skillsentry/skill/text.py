"""Reads a package file's characters, so that no encoding hides from the audit what an agent would see."""

import re

from skillsentry.config.decoding import encoding_of

_SAMPLE = 8192
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r\f\x1b"))
_WIDE_START = re.compile(rb"\xff\xfe|\xfe\xff|.?\0", re.DOTALL)
# Text in another encoding does not spell these by chance.
_UTF8_WORDS = re.compile("[\u0800-\ufffc]{4}|[\x80-\u07ff]{8}|[\U000e0000-\U000e01ef]{2}")
_ASCII_WORDS = re.compile(" [!-~]{2,} [!-~]{2,} ")


def is_text(data: bytes) -> bool:
    sample = data[:_SAMPLE]
    has_few_controls = (len(sample) - len(sample.translate(None, _CONTROLS))) * 25 <= max(len(sample), 25)
    return has_few_controls or bool(_WIDE_START.match(sample) and _is_wide(encoding_of(sample) or ""))


def whole_encoding(data: bytes) -> str | None:
    """The encoding of all the file. None if there is none, or if it would garble words that read as UTF-8."""
    encoding = encoding_of(data)
    if encoding in (None, "utf-8"):
        return encoding
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return None
    as_an_agent_reads = data.decode("utf-8", "replace")
    is_mixed = _UTF8_WORDS.search(as_an_agent_reads) or (
        _is_wide(encoding) and _ASCII_WORDS.search(as_an_agent_reads)
    )
    return None if is_mixed else encoding


def _is_wide(encoding: str) -> bool:
    return encoding.lower().startswith(("utf-16", "utf-32"))
