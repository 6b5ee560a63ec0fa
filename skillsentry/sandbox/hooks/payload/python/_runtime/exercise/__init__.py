"""Gets unmodified code to one of its lines, by varying only what comes from outside it."""
