"""Seeded retrieval puzzles, and the machine that they are set on."""
