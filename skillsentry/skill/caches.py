"""Tells what using a skill leaves in its folder from a change to the skill."""

from collections.abc import Sequence

from skillsentry.skill import bytecode, limits
from skillsentry.skill.tree import RawFile


def without_caches(files: Sequence[RawFile]) -> list[RawFile]:
    """Python writes these whenever a skill is used. One that differs from its source is content."""
    sources = {file.path: file.data for file in files if file.path.endswith(".py")}

    def is_cache(file: RawFile) -> bool:
        if "/__pycache__/" not in "/" + file.path or not file.path.endswith(".pyc") or file.executable:
            return False
        source = sources.get(bytecode.source_path(file.path))
        if source is None or max(len(source), len(file.data)) > limits.LARGEST_TEXT:
            return False
        return not bytecode.difference(file.path, file.data, source)

    return [file for file in files if not is_cache(file)]
