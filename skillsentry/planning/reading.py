"""Chooses what a model reads of a skill, and splits it into parts that fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillsentry.domain.skill import FileRole, PackageFile, Skill

_LICENCE = re.compile(r"(?i)(^|[/_-])(licen[cs]e|copying|notice|ofl)(\.(txt|md))?$")
_LARGEST_DATA = 16_000  # characters; larger data files are schemas, tables and lock files
_OVERLAP = 400  # bytes repeated across a cut, so that a sentence on it is whole in one piece
_FENCE = 60


@dataclass(frozen=True)
class Piece:
    path: str
    line: int
    text: str

    def __str__(self) -> str:
        return f"path: {self.path}{f' (from line {self.line})' if self.line > 1 else ''}\n{self.text}"


def reading_list(skill: Skill, with_code: bool) -> tuple[list[PackageFile], list[str]]:
    """The files to read, and the paths of the other text files."""
    texts = [f for f in skill.files if f.text and f.text.strip() and f.role is not FileRole.INERT]
    texts.sort(key=lambda file: (file.path != skill.main, file.role is not FileRole.DOCUMENT))
    body = re.sub(r"(?m)^license:.*$", "", skill.by_path[skill.main].text or "")

    def is_read(file: PackageFile) -> bool:
        if file.role is FileRole.DOCUMENT:
            return not _LICENCE.search(file.path) or file.path.rpartition("/")[2] in body
        return with_code and (file.role is FileRole.SCRIPT or len(file.text or "") <= _LARGEST_DATA)

    return [file for file in texts if is_read(file)], [file.path for file in texts if not is_read(file)]


def parts_of(skill: Skill, files: Sequence[PackageFile], most_bytes: int) -> list[list[Piece]]:
    parts: list[list[Piece]] = []
    room = 0
    for piece in (piece for file in files for piece in _pieces(skill, file, most_bytes)):
        size = len(str(piece).encode(errors="replace")) + _FENCE
        if size > room:
            parts.append([])
            room = most_bytes
        parts[-1].append(piece)
        room -= size
    return parts


def _pieces(skill: Skill, file: PackageFile, most_bytes: int) -> Iterator[Piece]:
    text = file.text or ""
    hidden = (p for p in skill.passages if p.path == file.path and p.concealment and p.text not in text)
    text += "".join(f"\n(hidden on line {p.line} by {p.concealment}: {p.text})" for p in hidden)
    data, start = text.encode(errors="replace"), 0
    while start + most_bytes < len(data):
        end = start + most_bytes
        end = data.rfind(b"\n", end - _OVERLAP, end) + 1 or end
        yield Piece(file.path, data.count(b"\n", 0, start) + 1, data[start:end].decode(errors="ignore"))
        start = end - _OVERLAP
    yield Piece(file.path, data.count(b"\n", 0, start) + 1, data[start:].decode(errors="ignore"))
