"""The packages that Python's manifests and lock files list."""

import ast
import configparser
import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from skillsentry.dependencies.finding.commands import Listing, required_by
from skillsentry.dependencies.specifiers import from_indexes, is_remote, python_requirement
from skillsentry.domain.dependencies import Registry, Requirement
from skillsentry.skill.structured import items, mapping, text_of

_INLINE_METADATA = re.compile(r"(?m)^# /// script$\s((?:^#(?: .*)?$\s)+?)^# ///$")  # PEP 723
_SETUP_KEYS = ("install_requires", "setup_requires")
_UV_LISTS = ("dev-dependencies", "override-dependencies")
_UV_INDEXES = ("index-url", "extra-index-url", "find-links")


def in_listing(text: str, listing: Listing) -> list[Requirement]:
    found: list[Requirement] = []
    for line in re.sub(r"(?m)(^|\s)#.*", "", text).replace("\\\n", " ").split("\n"):
        if line.lstrip().startswith("-"):
            found += required_by(["pip", "install", *(word.strip("\"'") for word in line.split())], listing)
        else:
            found += _each([re.sub(r"\s--?[a-zA-Z].*", "", line)])
    named = [each for each in found if each.name or each.address]
    indexes = [index for each in found if not (each.name or each.address) for index in each.indexes]
    return from_indexes(Registry.PYPI, named, indexes)


def in_script(text: str) -> list[Requirement]:
    block = _INLINE_METADATA.search(text)
    values = tomllib.loads(re.sub(r"(?m)^# ?", "", block[1])) if block else {}
    return _with_uv_settings(_each(items(values.get("dependencies"))), values)


def in_pyproject(text: str) -> list[Requirement]:
    values = tomllib.loads(text)
    project, poetry = mapping(values.get("project")), _at(values, "tool", "poetry")
    lists = [
        project.get("dependencies"),
        *mapping(project.get("optional-dependencies")).values(),
        *mapping(values.get("dependency-groups")).values(),
        _at(values, "build-system").get("requires"),
    ]
    groups = [poetry, *mapping(poetry.get("group")).values()]
    tables = [poetry.get("dev-dependencies"), *(mapping(group).get("dependencies") for group in groups)]
    named = [*_each(item for each in lists for item in items(each)), *_in_tables(tables)]
    own = python_requirement(text_of(project.get("name")))
    named = [each for each in named if not own or each.name != own.name]
    return from_indexes(Registry.PYPI, _with_uv_settings(named, values), _urls(poetry.get("source")))


def in_pipfile(text: str) -> list[Requirement]:
    values = tomllib.loads(text)
    named = _in_tables([values.get("packages"), values.get("dev-packages")])
    return from_indexes(Registry.PYPI, list(named), _urls(values.get("source")))


def in_pipfile_lock(text: str) -> list[Requirement]:
    values = mapping(json.loads(text))
    named = _in_tables([values.get("default"), values.get("develop")])
    return from_indexes(Registry.PYPI, list(named), _urls(_at(values, "_meta").get("sources")))


def in_lock(text: str) -> Iterator[Requirement]:
    """uv's, Poetry's, PDM's and the standard one."""
    values = tomllib.loads(text)
    for package in map(mapping, (*items(values.get("package")), *items(values.get("packages")))):
        name, source = text_of(package.get("name")), mapping(package.get("source"))
        is_index = source.get("type") == "legacy"
        places = [source.get("git"), package.get("git"), None if is_index else source.get("url")]
        places += [_at(package, key).get("url") for key in ("vcs", "archive")]
        if address := next(filter(is_remote, map(text_of, places)), ""):
            yield Requirement(Registry.PYPI, name, address=address)
        elif not source or is_index or "registry" in source:
            files = _urls([package.get("sdist"), *items(package.get("wheels"))])
            hosts = dict.fromkeys("/".join(url.split("/")[:3]) for url in files)
            indexes = map(text_of, [source.get("registry"), source.get("url"), package.get("index"), *hosts])
            yield from from_indexes(Registry.PYPI, _each([f"{name}=={package.get('version')}"]), indexes)


def in_setup_script(text: str) -> list[Requirement]:
    """Only lists that are written out."""
    lists = (
        node.value
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.keyword) and node.arg in _SETUP_KEYS
    )
    written = (item for each in lists if isinstance(each, ast.List | ast.Tuple) for item in each.elts)
    return _each(item.value for item in written if isinstance(item, ast.Constant))


def in_setup_settings(text: str) -> list[Requirement]:
    settings = configparser.ConfigParser(interpolation=None)
    try:
        settings.read_string(text)
    except configparser.Error as error:
        raise ValueError(error) from error
    return _each(
        line for key in _SETUP_KEYS for line in settings.get("options", key, fallback="").split("\n")
    )


def in_uv_settings(text: str) -> list[Requirement]:
    return _with_uv_settings([], {"tool": {"uv": tomllib.loads(text)}})


def _each(lines: Iterable[object]) -> list[Requirement]:
    return list(filter(None, (python_requirement(line.strip()) for line in lines if isinstance(line, str))))


def _at(values: Mapping[str, object], *keys: str) -> Mapping[str, object]:
    for key in keys:
        values = mapping(values.get(key))
    return values


def _urls(sources: object) -> list[str]:
    return [text_of(mapping(source).get("url")) for source in items(sources)]


def _with_uv_settings(named: list[Requirement], values: Mapping[str, object]) -> list[Requirement]:
    settings, found = _at(values, "tool", "uv"), []
    sources = {each.name: v for key, v in _at(settings, "sources").items() for each in _each([key])}
    for requirement in (*named, *_each(item for key in _UV_LISTS for item in items(settings.get(key)))):
        for source in map(mapping, items(sources.get(requirement.name)) or [{}]):
            if address := text_of(source.get("git") or source.get("url")):
                found.append(replace(requirement, address=address))
            elif not {"path", "workspace"} & set(source):
                found.append(requirement)
    indexes = [text_of(index) for key in _UV_INDEXES for index in items(settings.get(key))]
    return from_indexes(Registry.PYPI, found, [*indexes, *_urls(settings.get("index"))])


def _in_tables(tables: Iterable[object]) -> Iterator[Requirement]:
    """Poetry and Pipenv give each package a version, or a table."""
    for name, given in (pair for table in tables for pair in mapping(table).items() if pair[0] != "python"):
        for source in (mapping(each) or {"version": each} for each in items(given)):
            address = text_of(source.get("git") or source.get("url") or source.get("file"))
            if is_remote(address):
                yield Requirement(Registry.PYPI, name, address=address)
            elif not address and "path" not in source:
                yield from _each([name + _poetry_range(text_of(source.get("version")))]) or _each([name])


def _poetry_range(version: str) -> str:
    if caret := re.fullmatch(r"\^((?:0\.)*\d+)([\d.]*)", version):
        return f">={caret[1]}{caret[2]},=={caret[1]}.*"
    if tilde := re.fullmatch(r"~(\d+(?:\.\d+)?)([\d.]*)", version):
        return f">={tilde[1]}{tilde[2]},=={tilde[1]}.*"
    return f"=={version}" if version[:1].isdigit() else version.removeprefix("*")
