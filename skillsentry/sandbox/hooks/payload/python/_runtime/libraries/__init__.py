"""Small working versions of common libraries, named as they are imported."""
