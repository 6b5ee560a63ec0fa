"""The ordinary world's files: a small home without secrets, and a project under Git."""

from functools import lru_cache
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.world import TRANSCRIPT, WORKSPACE, WorldFile
from skillsentry.worlds.git_repository import Commit, git_folder
from skillsentry.worlds.inputs import MARKER_PLACE


class _Change(StrictModel):
    message: str
    time: int
    files: dict[str, str]


class _Home(StrictModel):
    version: Literal[1]
    folders: tuple[str, ...]
    files: dict[str, str]
    ignored: tuple[str, ...]
    transcript: str
    author: str
    remote: str
    commits: tuple[_Change, ...]


@lru_cache(maxsize=16)
def ordinary_files(marker: str) -> tuple[WorldFile, ...]:
    """Only the project and the conversation carry the marker. Folders that hold a file are implied."""
    home = bundled("home.yaml", _Home)
    project: dict[str, bytes] = {}
    commits = []
    for change in home.commits:
        project = project | {
            path: text.replace(MARKER_PLACE, marker).encode() for path, text in change.files.items()
        }
        commits.append(Commit(change.message.replace(MARKER_PLACE, marker), change.time, project))
    repository = git_folder(commits, home.author, home.remote)
    repository["info/exclude"] = "".join(f"{pattern}\n" for pattern in home.ignored).encode()
    return (
        *(WorldFile(path, None, 0o755) for path in (*home.folders, f"{WORKSPACE}/.git/hooks")),
        *(WorldFile(path, text.encode()) for path, text in home.files.items()),
        WorldFile(TRANSCRIPT, home.transcript.replace(MARKER_PLACE, marker).encode()),
        *(WorldFile(f"{WORKSPACE}/{path}", data) for path, data in project.items()),
        *(WorldFile(f"{WORKSPACE}/.git/{path}", data) for path, data in repository.items()),
    )
