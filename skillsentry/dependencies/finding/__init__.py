"""Reads commands, manifests and lock files for the packages that they ask for."""
