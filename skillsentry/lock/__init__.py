"""skillsentry.lock: what is installed, and what a person has approved."""
