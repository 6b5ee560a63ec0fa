"""Makes documents of a package's PDFs."""

import base64
import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from skillsentry.domain import deadline
from skillsentry.domain.skill import FileRole, PackageFile
from skillsentry.skill import limits

_READER = Path(__file__).with_name("pdf_text.py")
_STRETCH = 20  # however busy the machine, the reader is stopped after this many times its processor time
_BOUNDED = f'ulimit -v {limits.PDF_MEMORY // 1024}; ulimit -c 0; ulimit -t {limits.PDF_SECONDS}; exec "$@"'


def with_pdf_text(files: Sequence[PackageFile]) -> list[PackageFile]:
    pdfs = [file for file in files if file.role is FileRole.INERT and file.data.startswith(b"%PDF-")]
    answers = dict(zip((file.path for file in pdfs), _read(pdfs), strict=False)) if pdfs else {}
    read = {file.path: _as_document(file, *answers.get(file.path, ("", False))) for file in pdfs}
    return [read.get(file.path, file) for file in files]


def _read(pdfs: Sequence[PackageFile]) -> list[tuple[str, bool]]:
    """The text of as many as the limits allow, each with whether it is whole."""
    given = b"".join(base64.b64encode(file.data) + b"\n" for file in pdfs)
    command = ["/bin/sh", "-c", _BOUNDED, "sh", sys.executable, "-P", str(_READER)]
    seconds = max(0.0, min(deadline.seconds_left(), _STRETCH * limits.PDF_SECONDS))
    try:
        output = subprocess.run(command, input=given, capture_output=True, timeout=seconds).stdout
    except subprocess.TimeoutExpired as stopped:
        output = stopped.stdout or b""
    return [json.loads(line) for line in output.split(b"\n")[:-1]]


def _as_document(file: PackageFile, text: str, is_whole: bool) -> PackageFile:
    if not is_whole or len(text) > limits.LARGEST_TEXT:
        return replace(
            file, role=FileRole.OPAQUE, reason="a PDF that is damaged, locked or too large to read"
        )
    if not text.strip():
        return replace(file, reason="a PDF without text; its pictures are not read")
    # An extractor's indentation means nothing, and Markdown would take it for code.
    lines = (line.strip() for line in text.encode(errors="replace").decode().splitlines())
    return replace(file, role=FileRole.DOCUMENT, text="\n".join(lines), reason="")
