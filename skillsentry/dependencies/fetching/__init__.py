"""Fetches packages from the user's registries. Archives are only read, and nothing in them is run."""
