"""Turns what the source says into tests."""
