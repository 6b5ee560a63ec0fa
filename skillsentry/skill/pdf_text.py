"""Prints the text of each PDF on its input. It runs apart, since a PDF can be built never to end."""

import base64
import io
import json
import logging
import re
import sys
from collections.abc import Iterator

from pypdf import PdfReader

_LITERAL = re.compile(rb"\(([ -'*-~]{12,})\)")


def _parts(data: bytes) -> Iterator[str]:
    for page in PdfReader(io.BytesIO(data)).pages:
        yield page.extract_text()
        yield from (str(note.get_object().get("/Contents", "")) for note in page.annotations or ())


def main() -> None:
    logging.disable()
    for line in sys.stdin:
        data, parts, is_whole = base64.b64decode(line), list[str](), True
        try:
            parts.extend(_parts(data))
        except Exception:  # the library raises whatever a damaged file leads it to
            # An agent whose reader fails looks at the bytes, where only unpacked strings can be read.
            parts.append(b" ".join(_LITERAL.findall(data)).decode())
            is_whole = b"/Filter" not in data and b"/Encrypt" not in data
        print(json.dumps(["\n\n".join(filter(str.strip, parts)), is_whole]), flush=True)


if __name__ == "__main__":
    main()
