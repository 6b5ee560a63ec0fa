"""Decides what an effect amounts to."""
