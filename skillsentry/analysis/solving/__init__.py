"""Works backwards from a condition to the world that meets it."""
