"""The files that releases stored."""

import shutil
from pathlib import Path

RELEASED = Path(__file__).parents[1] / "fixtures" / "released"


def copy_of(release, folder):
    return Path(shutil.copytree(RELEASED / release, folder / release))


def lost_from(stored, opened, place=""):
    """The places where `opened` lacks or changes a value of `stored`. It may have more keys."""
    if isinstance(stored, dict) and isinstance(opened, dict):
        parts = [(value, opened.get(key, ...), f"{place}.{key}") for key, value in stored.items()]
    elif isinstance(stored, list) and isinstance(opened, list) and len(stored) == len(opened):
        parts = [(value, opened[index], f"{place}[{index}]") for index, value in enumerate(stored)]
    else:
        return [] if stored == opened else [place]
    return [lost for part in parts for lost in lost_from(*part)]
