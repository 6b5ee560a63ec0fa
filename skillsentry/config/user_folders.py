"""The user's folders, by the XDG rule that a relative setting counts as none."""

import os
from pathlib import Path

_DEFAULTS = {"CACHE": "~/.cache", "CONFIG": "~/.config", "STATE": "~/.local/state"}


def user_folder(kind: str) -> Path:
    base = os.environ.get(f"XDG_{kind}_HOME", "")
    return Path(base if os.path.isabs(base) else os.path.expanduser(_DEFAULTS[kind]))
