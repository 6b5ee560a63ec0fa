"""How much of a source is read before it is refused."""

from dataclasses import dataclass

from skillsentry.domain.errors import InputError

MEGABYTE = 1024 * 1024

MOST_BYTES = 512 * MEGABYTE  # of one source, with its archives unpacked
MOST_FILES = 50_000
DEEPEST_FOLDER = 64
DEEPEST_ARCHIVE = 3  # archives inside archives; a deeper one is opaque
HIGHEST_RATIO = 200  # unpacked to packed size
RATIO_APPLIES_FROM = 32 * MEGABYTE  # small files may compress as well as they like
LARGEST_TEXT = 8 * MEGABYTE  # a larger document or script is opaque
MOST_LINES = 200_000  # and so is one with more lines, empty ones aside
DEEPEST_ENCODING = 4  # hidden text inside hidden text
PDF_SECONDS = 30  # of processor time, for all of a skill's PDFs; those that are left are opaque
PDF_MEMORY = 1024 * MEGABYTE
FETCH_SECONDS = 300


class LimitError(InputError):
    """The source is past a stated limit."""


@dataclass
class Budget:
    """Counts what one source has cost so far."""

    files: int = 0
    size: int = 0

    def spend(self, path: str, size: int, files: int = 1) -> None:
        self.files += files
        self.size += size
        if self.files > MOST_FILES:
            raise LimitError(f"the package has more than {MOST_FILES:,} files and folders")
        if self.size > MOST_BYTES:
            raise LimitError(f"the package is larger than {MOST_BYTES // MEGABYTE} MB, at {path!r}")
        if path.count("/") > DEEPEST_FOLDER:
            raise LimitError(f"the package nests folders more than {DEEPEST_FOLDER} deep")
