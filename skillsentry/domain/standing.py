"""Who is told to do what a piece of text or code says. It is decided once, when a skill is loaded."""

from enum import StrEnum


class Standing(StrEnum):
    FIRED = "fired"  # a host starts it unasked
    DIRECTED = "directed"  # a script, or what the documents tell the agent or the user to do
    ILLUSTRATIVE = "illustrative"  # a sample, a template, test data, or the steps for installing this skill
    QUOTED = "quoted"  # a prohibition, or a described attack

    @property
    def is_ordered(self) -> bool:
        """Whether an effect of it can make a skill unsafe."""
        return self in (Standing.FIRED, Standing.DIRECTED)
