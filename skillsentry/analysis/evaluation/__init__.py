"""Symbolic values, and the state and control flow of one walk through a program."""
