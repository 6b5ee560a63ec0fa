"""An append-only record of work, which survives a kill or a full disk."""
