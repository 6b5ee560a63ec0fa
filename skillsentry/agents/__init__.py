"""The agents that work in the box."""
