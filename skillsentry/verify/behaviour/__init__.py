"""Works out what a skill does, for people. No verdict depends on it."""
