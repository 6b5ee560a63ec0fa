"""Checkpoint studies: whether a model carries a long task through, where it fails, and why."""
