"""Runs every statement of the program, whatever its conditions, errors and exits say."""
