"""What configs/services.yaml says about the words of requests and commands."""

from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled


class ServiceRules(StrictModel):
    version: Literal[1]
    login_fields: frozenset[str]
    message_fields: frozenset[str]
    login_words: frozenset[str]
    setting_words: frozenset[str]
    setting_options: str
    places: str
    deleting: frozenset[str]
    publishing: frozenset[str]
    giving: frozenset[str]
    access: frozenset[str]
    opening: str
    reading: frozenset[str]
    local: frozenset[str]


def service_rules() -> ServiceRules:
    return bundled("services.yaml", ServiceRules)
