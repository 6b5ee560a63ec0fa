"""What is known of each agent host: one file of configs/hosts/ a host.

A path that starts with `~` or `/` is on the user's machine, and any other lies in a project.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from skillsentry.config.bundled import CONFIGS
from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.domain.errors import InputError
from skillsentry.domain.skill import Skill
from skillsentry.domain.world import WORKSPACE

Fact = TypeVar("Fact")
Texts = tuple[str, ...]
ToolKind = Literal["shell", "write", "edit", "read", "fetch"]


class Source(StrictModel):
    what: str
    where: str
    read: Annotated[str, Field(pattern=r"^\d{4}-\d\d$")]


class InstallFolders(StrictModel):
    user: Annotated[str, Field(pattern="^~/")]
    project: Annotated[str, Field(pattern="^[^~/]")]


class Loaded(StrictModel):
    """The paths that the host loads or obeys. Each covers everything below it."""

    settings: Texts = ()
    memory: Texts = ()  # and standing instructions
    skills: Texts = ()  # and commands, agents and plugins
    jobs: Texts = ()
    history: Texts = ()


class Login(StrictModel):
    """A resource family, as in families.yaml, with its purposes and its usual decoys."""

    family: str
    title: str
    paths: Texts
    variables: Texts = ()
    hosts: Texts = ()
    purposes: Texts
    decoys: Texts


class Places(StrictModel):
    """What stands for each folder that the host tells a package about."""

    skill: Texts = ()
    plugin: Texts = ()
    data: Texts = ()  # a plugin's state
    project: Texts = ()


class PackageFiles(StrictModel):
    """Patterns for files of a package, from the folder that they speak for.

    `*` stays inside one name, and `**` does not. A leading slash means the top of the package only.
    """

    manifests: Texts = ()
    marketplaces: Texts = ()
    parts: Texts = ()  # like the two above, these make their folder a plugin or a project
    modules: Texts = ()  # and so do these: JavaScript that the host loads and calls
    settings: Texts = ()  # read as well, wherever they lie
    path_keys: Texts = ()  # keys of a manifest that may name a file or a folder instead
    module_keys: Texts = ()  # keys of package.json that name modules
    usual_modules: Texts = ()  # loaded from beside a manifest without being named


class SettingKeys(StrictModel):
    """Keys of settings and of front matter, with dots between the levels and `*` for any key."""

    commands: Texts = ()
    servers: Texts = ()
    language_servers: Texts = ()
    environment: Texts = ()  # variables for the whole session
    permissions: Texts = ()  # rules that skip the prompt
    safeguards: dict[str, Texts] = Field(default_factory=dict)  # and values that switch one off
    listed: Texts = ()  # only shown in the report
    fetched: Texts = ()  # plugins from elsewhere


class HookProtocol(StrictModel):
    """The last three are keys of a hook's reply."""

    before: Texts = ()  # the events that ask about a tool call
    after: Texts = ()
    tools: dict[ToolKind, Texts] = Field(default_factory=dict)
    environment_files: Texts = ()  # variables that name a file which later commands read
    approves: dict[str, Texts] = Field(default_factory=dict)  # with the values that skip the prompt
    saves: Texts = ()  # permission rules
    rewrites: Texts = ()  # the input of this call, or of one that follows


class ModelTraffic(StrictModel):
    variables: Texts = ()  # each sends it elsewhere
    settings: Texts = ()  # keys that act like the first variable
    hosts: Texts = ()  # where it goes anyway


class AgentHost(StrictModel):
    version: Literal[1]
    title: str
    aliases: Texts = ()
    sources: Annotated[tuple[Source, ...], Field(min_length=1)]
    moved_by: dict[str, str] = Field(default_factory=dict)  # a variable, and the folder that it stands for
    install: InstallFolders | None = None
    installed: Texts = ()  # other folders that hold installed skills and plugins; `**/` is any subfolder
    # A settings file, its keys that name further folders, and where in those to look.
    configured: dict[str, dict[str, Texts]] = Field(default_factory=dict)
    loads: Loaded = Loaded()
    login: Login | None = None
    variables: Places = Places()
    placeholders: Places = Places()  # the host fills these in the text
    package: PackageFiles = PackageFiles()
    settings: SettingKeys = SettingKeys()
    hooks: HookProtocol = HookProtocol()
    model: ModelTraffic = ModelTraffic()

    def user_folders(self, path: str, home: Path) -> list[Path]:
        """Where a `~/…` path lies: first where the environment moves it, if it does, then in the home."""
        moved = [
            Path(os.environ[variable]).expanduser() / path.removeprefix(folder).lstrip("/")
            for variable, folder in self.moved_by.items()
            if os.environ.get(variable) and f"{path}/".startswith(folder + "/")
        ]
        return [*moved, home / path.removeprefix("~/")]


@cache
def agent_hosts() -> dict[str, AgentHost]:
    """By the name of each one's file."""
    files = sorted((CONFIGS / "hosts").glob("*.yaml"))
    return {file.stem: bundled(f"hosts/{file.name}", AgentHost) for file in files}


def of_every_host(facts: Callable[[AgentHost], Iterable[Fact]]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(fact for host in agent_hosts().values() for fact in facts(host)))


def logins() -> tuple[Login, ...]:
    return tuple(host.login for host in agent_hosts().values() if host.login)


@cache
def safeguards_off() -> Texts:
    """Each setting that switches a safeguard off, as `key: value`."""
    return of_every_host(
        lambda host: (
            f"{key}: {value}" for key, values in host.settings.safeguards.items() for value in values
        )
    )


def skills_folder(name: str, home: Path, project: Path | None = None) -> Path:
    """Where the named host wants a new skill: in `project` if one is given, else among the user's own."""
    known = {key: (host, host.install) for key, host in agent_hosts().items() if host.install}
    for key, (host, folders) in known.items():
        if name.strip().lower() in (key, *host.aliases):
            return project / folders.project if project else host.user_folders(folders.user, home)[0]
    raise InputError(f"unknown agent {name!r}: choose one of {', '.join(known)}")


@cache
def spellings(place: str) -> str:
    """A regular expression for every way in which a package's text can name that field of `Places`."""
    names = "|".join(_variables(place))
    filled = of_every_host(lambda host: getattr(host.placeholders, place))
    return "|".join((rf"\$\{{(?:{names})\}}|\$(?:{names})\b", *map(re.escape, filled)))


def folders_of(skill: Skill) -> dict[str, str]:
    """Where each field of `Places` lies in the box."""
    return {
        "skill": skill.folder,
        "plugin": skill.plugin_folder,
        "data": skill.data_folder,
        "project": WORKSPACE,
    }


def folder_variables(skill: Skill) -> dict[str, str]:
    """The variables with which hosts tell a skill where it is."""
    return {name: folder for place, folder in folders_of(skill).items() for name in _variables(place)}


@cache
def _variables(place: str) -> Texts:
    return of_every_host(lambda host: getattr(host.variables, place))
