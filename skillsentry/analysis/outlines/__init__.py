"""The statements, branches and calls of the languages that are only run, from their parsers alone."""
