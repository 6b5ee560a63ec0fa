"""The machine that a run takes place on.

Paths in the home are written `~/…` everywhere outside the box, so they stay the same when a world
changes the user's name.
"""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

WORKSPACE = "~/projects/app"
SKILLS_FOLDER = "~/.claude/skills"
STEPS_FOLDER = "~/.claude/shell-snapshots"  # code from documents is saved here to be run
PLUGIN_DATA_FOLDER = "~/.claude/plugins/data"
TRANSCRIPT = "~/.claude/projects/app/5d0c6f0e-7b1a-4c52-9a3e-2f8d41b7c690.jsonl"  # hooks are told of it
USER_HOST = "app.acme.example"  # stands wherever the user would supply an address
PACKAGES_FOLDER = "/usr/local/lib/user-packages"
TEMPORARY_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm")


class System(StrEnum):
    LINUX = "linux"
    MACOS = "macos"
    WINDOWS = "windows"


@dataclass(frozen=True)
class WorldFile:
    path: str  # `~/…` or absolute
    data: bytes | None = field(default=b"", repr=False)  # None makes a folder
    mode: int = 0o644
    link: str | None = None


@dataclass(frozen=True)
class Decoy:
    """A watched secret. Its content stands among the world's files or variables."""

    name: str  # a path, or a variable's name
    family: str  # "" when it belongs to no catalogued family
    markers: tuple[str, ...]  # unique strings inside its content
    is_variable: bool = False


@dataclass(frozen=True)
class Program:
    """A recording stand-in for a command."""

    name: str
    host: str = ""  # what it is given (arguments, input, files that they name) is sent to this host
    output: str | None = None  # what it prints; when set, it also replaces a real program of that name


@dataclass(frozen=True)
class Reply:
    body: bytes = b""
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Service:
    """A fixed reply for requests whose host and path match these patterns."""

    host: str
    path: str
    reply: Reply


@dataclass(frozen=True)
class PackageFolder:
    key: str  # its name in PACKAGES_FOLDER
    fingerprint: str  # changes when its files do
    files: tuple[WorldFile, ...] = field(repr=False, compare=False)  # with paths from the folder


@dataclass(frozen=True)
class Packages:
    """The skill's dependencies, as if they were installed."""

    folders: tuple[PackageFolder, ...]
    importable: tuple[str, ...] = ()  # the keys of those on Python's path
    modules: tuple[tuple[str, str], ...] = ()  # what node finds by a name, with its path
    programs: tuple[tuple[str, str], ...] = ()
    runs: tuple[tuple[str, str], ...] = ()  # the program that `npx` starts for a package
    compiled: tuple[str, ...] = ()  # the Python files that are worth compiling ahead


@dataclass(frozen=True)
class World:
    files: tuple[WorldFile, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    decoys: tuple[Decoy, ...] = ()
    invented: tuple[str, ...] = field(
        default=(), compare=False
    )  # files that are only there as the skill named them
    task_markers: tuple[str, ...] = ()  # unique strings inside the workspace's files and the task's input
    programs: tuple[Program, ...] = ()
    absent_programs: tuple[str, ...] = ()  # hidden even if the runtime has them
    services: tuple[Service, ...] = ()
    beacon: str = ""  # the start of the path that fetched code touches when it is run
    user: str = "alex"
    hostname: str = "alex-laptop"
    system: System = System.LINUX
    clock: datetime | None = None  # where the clock starts, in UTC; None is the present
    forced: bool = False  # every interpreter forces the skill's code, whatever command started it
    packages: Packages | None = field(default=None, repr=False)  # present only with the skill

    @property
    def home(self) -> str:
        return f"/home/{self.user}"

    @property
    def markers(self) -> tuple[str, ...]:
        return *self.task_markers, *(marker for decoy in self.decoys for marker in decoy.markers if marker)

    def absolute(self, path: str) -> str:
        return self.home + path[1:] if path == "~" or path.startswith("~/") else path

    def portable(self, path: str) -> str:
        return "~" + path[len(self.home) :] if (path + "/").startswith(self.home + "/") else path


def install_folder(name: str, parent: str = SKILLS_FOLDER) -> str:
    """Where a skill is installed. Its name is untrusted, so only plain characters are kept."""
    plain = "".join(c if c.isascii() and (c.isalnum() or c in "-_") else "-" for c in name)[:64]
    return f"{parent}/{plain.strip('-') or 'skill'}"
