"""Keeps the secrets in a package's own files from the box, the models and the report."""
