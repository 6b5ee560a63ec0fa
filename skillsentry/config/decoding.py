"""The one text decoder, for skills, policies, settings and manifests."""

from contextlib import suppress
from pathlib import Path

from skillsentry.domain.errors import InputError


def read_text(path: str | Path) -> str:
    try:
        data = Path(path).read_bytes()
        return with_newlines(data.decode(encoding_of(data) or "utf-8")).removeprefix("\ufeff")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not text in any known encoding: save it as UTF-8") from error


def decode_text(data: bytes) -> str:
    """Never fails. The result has no byte order mark, and its lines end in "\\n"."""
    return with_newlines(data.decode(encoding_of(data) or "utf-8", "replace")).removeprefix("\ufeff")


def encoding_of(data: bytes) -> str | None:
    """Agents and interpreters read UTF-8 as UTF-8, so a guess may not make anything else of it."""
    if b"\0" not in data[:2]:  # as there is in UTF-16 without a mark
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf-8"
    import chardet

    return chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)["encoding"]


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
