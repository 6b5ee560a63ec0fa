"""Rewrites shell and JavaScript so that one start runs every statement, each on its own line."""
