import _runtime.start  # noqa: F401
