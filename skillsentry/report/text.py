"""Makes untrusted text safe to show."""

import re
from collections.abc import Sequence

# Control codes, direction overrides, invisible characters, Unicode tags and lone surrogates.
HIDDEN = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u180e\u200b-\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\U000e0000-\U000e01ef]"
)


def visible(text: str) -> str:
    """Spells out the characters that would act on a display or hide from a reader."""
    return HIDDEN.sub(lambda match: ascii(match[0])[1:-1], text)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str, limit: int = 400) -> str:
    return shorten(" ".join(visible(text).split()), limit)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def first_few(items: Sequence[str], most: int) -> list[str]:
    return list(items) if len(items) <= most else [*items[: most - 1], f"and {len(items) - most + 1} more"]


def sentence(text: str) -> str:
    text = text.strip()
    return text if not text or text[-1] in ".!?…。" else text + "."
