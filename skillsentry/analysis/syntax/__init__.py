"""Parsers that lower each language to the one small tree that the interpreter walks."""
