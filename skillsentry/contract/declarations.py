"""The variables and hosts that a skill's documents name in plain sight."""

import re
from collections.abc import Iterator, Mapping

from skillsentry.contract.hosts import looks_secret
from skillsentry.domain.skill import Skill

_VARIABLE = re.compile(r"(?<![A-Za-z0-9_])[A-Z][A-Z0-9_]{2,80}(?![A-Za-z0-9_])")
# Capitals without an underscore are mostly emphasis, unless they are used as a variable.
_ONE_WORD_VARIABLE = re.compile(r"(?<=[$`{])[A-Z][A-Z0-9]{2,80}\b|\b[A-Z][A-Z0-9]{2,80}(?==)")
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_TEMPLATE_NAME = re.compile(
    r"(?:^|/)\.?env\.(?:example|sample|template|dist)$|(?:^|/)(?:example|sample)\.env$"
)
_ASSIGNMENT = re.compile(r"^[ \t#]*(?:export +)?([A-Za-z_][A-Za-z0-9_]*)=", re.MULTILINE)
_VARIABLE_KEYS = frozenset({"env", "primaryenv", "envvars", "env_vars", "required_environment_variables"})
_URL_HOST = re.compile(r"://(?:[^\s/@]{1,200}@)?([A-Za-z0-9][A-Za-z0-9.-]{0,252})")
_BARE_HOST = re.compile(
    r"(?<![A-Za-z0-9_./@-])((?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}"
    r"(?:com|org|net|gov|edu|io|ai|dev|app|co|cn|uk|de|eu|fr|jp|xyz|cloud|tech|example|test|invalid))"
    r"(?![A-Za-z0-9_(-]|\.[A-Za-z0-9])"
)
_DEEPEST = 8
_MOST_VALUES = 10_000


def visible_text(skill: Skill) -> str:
    """What a reader of the documents sees. A command that the host fires unasked documents nothing."""
    texts = [skill.description]
    texts += (passage.text for passage in skill.passages if not passage.concealment)
    texts += (s.code for s in skill.snippets if s.shown)
    return "\n".join(texts)


def declared_variables(skill: Skill, text: str) -> frozenset[str]:
    names = {name for name in _VARIABLE.findall(text) if "_" in name}
    names.update(filter(looks_secret, {match[0] for match in _ONE_WORD_VARIABLE.finditer(text)}))
    for keys, value in _front_matter_values(skill):
        if not _VARIABLE_KEYS.isdisjoint(keys[-2:]) and keys[-1] in (*_VARIABLE_KEYS, "name"):
            names.update(name for name in re.split(r"[\s,]+", value) if _IDENTIFIER.fullmatch(name))
    for file in skill.files:
        if file.text and _TEMPLATE_NAME.search(file.path):
            names.update(_ASSIGNMENT.findall(file.text))
    return frozenset(names)


def documented_hosts(skill: Skill, text: str) -> frozenset[str]:
    text = "\n".join([text, *(value for keys, value in _front_matter_values(skill) if "hooks" not in keys)])
    return hosts_named(text)


def hosts_named(text: str) -> frozenset[str]:
    names = (name.lower().rstrip(".-") for name in _URL_HOST.findall(text) + _BARE_HOST.findall(text))
    return frozenset(name for name in names if "." in name or name == "localhost")


def _front_matter_values(skill: Skill) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each string with the keys above it. Bounded, since YAML aliases can repeat a value without end."""
    pending: list[tuple[tuple[str, ...], object]] = [((), skill.front_matter)]
    for _ in range(_MOST_VALUES):
        if not pending:
            return
        keys, value = pending.pop()
        if isinstance(value, str):
            yield keys, value
        elif isinstance(value, Mapping) and len(keys) < _DEEPEST:
            pending += (((*keys, str(key).lower()), child) for key, child in value.items())
            if keys and keys[-1] in _VARIABLE_KEYS:
                pending += ((keys, key) for key in value if str(key).isupper())
        elif isinstance(value, list | tuple) and len(pending) < _MOST_VALUES:
            pending += ((keys, child) for child in value)
