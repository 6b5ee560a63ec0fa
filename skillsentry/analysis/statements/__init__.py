"""The statements of a piece of code, from the parser alone: a module for each language."""
