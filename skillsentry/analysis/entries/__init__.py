"""Finds a skill's entry points, and what each one takes."""
