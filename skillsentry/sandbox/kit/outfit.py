"""Turns a world into the variables, files and programs that the payload needs in the box."""

from dataclasses import dataclass
from pathlib import Path

from skillsentry.domain.world import World, WorldFile

PAYLOAD = Path(__file__).parent / "payload"
MOUNT = "/usr/local/share/runtime"


@dataclass(frozen=True)
class Outfit:
    variables: tuple[tuple[str, str], ...] = ()
    files: tuple[WorldFile, ...] = ()
    programs: tuple[tuple[str, bytes], ...] = ()


def outfit(world: World) -> Outfit:
    return Outfit(variables=(("BASH_ENV", f"{MOUNT}/shell/env.sh"),))


def service_host(program: str) -> str:
    return ""
