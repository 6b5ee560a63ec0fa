"""Looks for the inputs that take an unmodified shell script to a line."""
