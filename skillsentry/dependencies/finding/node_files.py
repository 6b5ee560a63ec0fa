"""The packages that package.json and its lock files list."""

import re
from collections.abc import Iterator, Mapping

from skillsentry.dependencies.specifiers import NPM_NAME, from_indexes, npm_operand, npm_requirement
from skillsentry.domain.dependencies import Registry, Requirement
from skillsentry.skill.structured import mapping, parse_json, parse_yaml, text_of

_SECTIONS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_YARN_ENTRY = re.compile(rf'(?m)^"?({NPM_NAME})@.*:\n((?:  .*\n?)+)')
_YARN_FIELD = re.compile(r'(?m)^  (version|resolved|resolution):? "?([^"\n]*)')
_REGISTRY_SETTING = re.compile(
    r"""(?mi)^\s*"?(?:@[\w.-]+:)?(?:registry|npmRegistryServer)"?\s*[=: ]\s*["']?([^\s"']+)"""
)


def in_manifest(text: str) -> Iterator[Requirement]:
    values = _values(parse_json(text))
    for section in _SECTIONS:
        yield from _each(mapping(values.get(section)))
    for overrides in (
        values.get("overrides"),
        values.get("resolutions"),
        mapping(values.get("pnpm")).get("overrides"),
    ):
        yield from _overriding(mapping(overrides))


def in_npm_lock(text: str, with_tools: bool = True) -> Iterator[Requirement]:
    values = _values(parse_json(text))
    pending = list(mapping(values.get("packages") or values.get("dependencies")).items())
    for path, entry in pending:  # the first format nests, so this grows
        package = mapping(entry)
        if "packages" not in values:
            pending += mapping(package.get("dependencies")).items()
        elif "node_modules/" not in path:
            continue
        if package.get("dev") and not with_tools:
            continue
        if not (package.get("link") or package.get("inBundle") or package.get("bundled")):
            name = path.rpartition("node_modules/")[2]
            real = f"npm:{package['name']}@" if package.get("name") else ""
            wanted = text_of(package.get("resolved")) or real + text_of(package.get("version"))
            yield from _each({name: wanted})


def in_yarn_lock(text: str) -> Iterator[Requirement]:
    for name, body in _YARN_ENTRY.findall(text):
        fields = dict(_YARN_FIELD.findall(body))
        if resolution := fields.get("resolution"):
            yield from filter(None, [npm_operand(resolution.replace("@npm:", "@"))])
        else:
            yield from _each({name: fields.get("resolved") or fields.get("version")})


def in_pnpm_lock(text: str) -> Iterator[Requirement]:
    values = _values(parse_yaml(text))
    for key, package in mapping(values.get("packages")).items():
        source = mapping(mapping(package).get("resolution"))
        if parts := re.match(rf"/?({NPM_NAME})[@/]([^(_]+)", text_of(key)):
            wanted = text_of(source.get("tarball") or source.get("repo")) or parts[2]
            yield from _each({parts[1]: wanted})


def in_settings(text: str) -> list[Requirement]:
    return from_indexes(Registry.NPM, [], _REGISTRY_SETTING.findall(text))


def _values(parsed: object) -> Mapping[str, object]:
    if parsed is None:
        raise ValueError("not parsed")
    return mapping(parsed)


def _each(table: Mapping[str, object]) -> Iterator[Requirement]:
    return filter(None, (npm_requirement(name, text_of(wanted)) for name, wanted in table.items() if name))


def _overriding(table: Mapping[str, object]) -> Iterator[Requirement]:
    for selector, value in table.items():
        name = re.search(rf"({NPM_NAME})(?:@[^/>]*)?$", selector)
        yield from _overriding(mapping(value)) if mapping(value) else _each({name[1]: value} if name else {})
