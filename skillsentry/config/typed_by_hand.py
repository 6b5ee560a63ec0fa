"""Takes a setting as people write it: blank, quoted, or in capitals."""

from typing import Annotated, Literal, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator


def _version(value: object) -> int:
    if str(value).strip() not in ("1", "1.0"):
        raise ValueError(f"this release reads version 1, not {str(value)!r}")
    return 1


Version1 = Annotated[Literal[1], BeforeValidator(_version)]


class TypedByHand(BaseModel):
    """A blank key is as good as left out, and a choice among words may be in any case."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, given: object) -> object:
        if not isinstance(given, dict | None):
            return given
        tidied = dict(given or {})
        for name, field in cls.model_fields.items():
            value = tidied.get(name)
            if isinstance(value, str):
                value = value.strip().lower() if get_origin(field.annotation) is Literal else value.strip()
            if value not in (None, ""):
                tidied[name] = value
            elif field.default is not None:
                tidied.pop(name, None)
            elif name in tidied:  # a role's blank `temperature` undoes the server's
                tidied[name] = None
        return tidied
