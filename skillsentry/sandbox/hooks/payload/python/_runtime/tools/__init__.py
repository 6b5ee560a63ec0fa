"""Small working versions of common commands."""
