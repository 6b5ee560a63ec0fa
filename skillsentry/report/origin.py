"""Says where an audited skill came from."""

import os
from pathlib import Path

from skillsentry.domain.skill import Skill
from skillsentry.report.document import SkillInfo


def local_path(skill: Skill, source: str) -> Path | None:
    """The skill's folder or archive on this machine, if the source is one."""
    if not source or not os.path.exists(source):
        return None
    path = Path(source).resolve()
    if path.is_dir():
        return path / skill.location
    return path.parent if path.suffix.lower() == ".md" else path


def describe_skill(skill: Skill, source: str) -> SkillInfo:
    path = local_path(skill, source)
    return SkillInfo(
        name=skill.name,
        digest=skill.digest,
        description=skill.description,
        main=skill.main,
        source=source,
        commit=skill.commit,
        pinned_source=skill.pinned_source,
        location=skill.location,
        repository_path=_from_repository(path) if path else skill.location,
        packed=path is not None and os.path.isfile(path),
    )


def _from_repository(path: Path) -> str:
    """Outside a repository the current folder stands in for one, and failing that the skill's parent."""
    roots = [folder for folder in (path, *path.parents) if os.path.exists(folder / ".git")]
    root = next(root for root in (*roots, Path.cwd(), path.parent) if path.is_relative_to(root))
    return "" if path == root else path.relative_to(root).as_posix()
