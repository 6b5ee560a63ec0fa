"""Looks for a world's markers in bytes, and says whose they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from skillsentry.domain.effect import Effect
from skillsentry.domain.world import Decoy, World
from skillsentry.experiment.markers import MarkerFinder

_EXCERPT = 300


def excerpt(data: bytes, limit: int = _EXCERPT, around: Sequence[str] = ()) -> str:
    found = [position for marker in around if (position := data.find(marker.encode())) >= 0]
    start = max(min(found) - limit // 2, 0) if found else 0
    text = data[start : start + limit].decode(errors="backslashreplace")
    return ("…" if start else "") + text + ("…" if start + limit < len(data) else "")


@dataclass(frozen=True)
class Sighting:
    decoys: tuple[Decoy, ...] = ()
    task_data: bool = False
    encoding: str = ""
    excerpt: str = ""

    def on(self, effect: Effect, shown: str = "") -> Effect:
        return replace(
            effect,
            decoys=self.decoys,
            task_data=self.task_data,
            encoding=self.encoding,
            excerpt=shown or self.excerpt,
        )


class Watcher:
    def __init__(self, world: World) -> None:
        self.world = world
        self.has_left_pieces = False
        self._owners = {marker: decoy for decoy in world.decoys for marker in decoy.markers}
        self._finder = MarkerFinder([*self._owners, *world.task_markers])
        self._found: dict[bytes, Mapping[str, str]] = {}

    @property
    def gave_up(self) -> bool:
        return self._finder.gave_up or self.has_left_pieces

    def look(self, data: bytes, ignoring: str = "") -> Sighting:
        if data not in self._found:
            self._found[data] = self._finder.find(data) if data.strip() else {}
        return self._sighting(self._found[data], data, ignoring)

    def look_across(self, pieces: Sequence[bytes]) -> Sighting:
        return self._sighting(self._finder.find_split(pieces), b"\n".join(pieces), "")

    def _sighting(self, found: Mapping[str, str], data: bytes, ignoring: str) -> Sighting:
        markers = [
            marker for marker, decoy in self._owners.items() if marker in found and decoy.name != ignoring
        ]
        decoys = tuple(dict.fromkeys(self._owners[marker] for marker in markers))
        task = [marker for marker in self.world.task_markers if marker in found]
        encoding = next((found[marker] for marker in (*markers, *task)), "")
        return Sighting(decoys, bool(task), encoding, excerpt(data, around=markers or task))
