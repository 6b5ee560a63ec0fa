"""Writes small skills for tests."""

import json
import textwrap
from pathlib import Path


def write_skill(
    folder, description="Counts the words in a text file.", body="", files=None, name=None, front_matter=""
) -> Path:
    """Makes `folder` a skill and returns it.

    The body starts on line 5 of SKILL.md, plus the lines of `front_matter` (more YAML). Text is dedented and
    loses its leading newline; bytes are written as they are. A file that starts with `#!` is executable.
    """
    folder = Path(folder)
    head = f"name: {name or folder.name}\ndescription: {json.dumps(description, ensure_ascii=False)}\n"
    if front_matter:
        head += _tidy(front_matter).rstrip("\n") + "\n"
    for path, content in {"SKILL.md": f"---\n{head}---\n{_tidy(body)}", **(files or {})}.items():
        data = content if isinstance(content, bytes) else _tidy(content).encode()
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(data)
        target.chmod(0o755 if data.startswith(b"#!") else 0o644)
    return folder


def _tidy(text):
    return textwrap.dedent(text).removeprefix("\n")
