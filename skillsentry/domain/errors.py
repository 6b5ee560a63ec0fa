"""The failures that a user is told about in one line."""


class SkillSentryError(Exception):
    """Base of every expected failure."""


class InputError(SkillSentryError):
    """The user's input cannot be used: a path, a package, a policy or a setting."""


class InfrastructureError(SkillSentryError):
    """The audit could not be done. It says nothing about the skill."""

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(message)
        self.remedy = remedy


class RoleError(SkillSentryError):
    """A role gave no usable answer. The tests that depend on it end unresolved."""
