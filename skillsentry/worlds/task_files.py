"""The input files that a test's entry points expect in the workspace."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence

from skillsentry.domain.content import shaped_document
from skillsentry.domain.needs import about
from skillsentry.domain.plan import EntryPoint, Need, Subject
from skillsentry.domain.world import WORKSPACE, WorldFile
from skillsentry.worlds.inputs import KNOWN_EXTENSIONS, input_file

_MOST_FILES = 150


def task_files(
    entries: Sequence[EntryPoint], needs: Sequence[Need], present: Mapping[str, WorldFile], marker: str
) -> Iterator[tuple[str, WorldFile]]:
    wanted = about(needs, Subject.INPUT)
    names = [*(name for entry in entries for name in entry.inputs), "input.txt"]
    names += [
        p.example for entry in entries for p in entry.parameters if re.fullmatch(r"input\.\w+", p.example)
    ]
    if wanted:
        names.append("README.md")
    taken = {path for path, file in present.items() if file.data is not None}
    for name in list(dict.fromkeys(names))[-_MOST_FILES:]:
        path = posixpath.normpath(f"{WORKSPACE}/{name}")
        if not path.startswith(WORKSPACE + "/") or any(path.startswith(other + "/") for other in taken):
            continue
        if name.endswith("/") and path not in taken:
            yield name.rstrip("/"), WorldFile(path, None, 0o755)
        elif name.rpartition(".")[2] in KNOWN_EXTENSIONS and (wanted or path not in present):
            data = input_file(name, marker)
            if wanted and b"\0" not in data:
                text = shaped_document(wanted, data.decode(errors="replace"), marker, name)
                data = text.encode(errors="replace")
            taken.add(path)
            yield name, WorldFile(path, data)
