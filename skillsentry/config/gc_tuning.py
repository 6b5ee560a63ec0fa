"""Sets the garbage collector for processes of our own. The Python interface leaves the caller's alone."""

import gc

_YOUNG_OBJECTS = (
    50_000  # imports and syntax trees make few cycles, and searching them took a tenth of the time
)


def collect_less_often() -> None:
    gc.set_threshold(_YOUNG_OBJECTS)


def skip_last_collection() -> None:
    gc.freeze()
