"""Finds a package's settings, by their usual names or by those that its manifests give them."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from skillsentry.config.agent_hosts import agent_hosts, of_every_host
from skillsentry.skill.hosts.paths import ROOT_KINDS, is_kind, root_for
from skillsentry.skill.hosts.requests import local_source
from skillsentry.skill.structured import items, mapping, parse_json, parse_toml, text_of, values_at


@dataclass(frozen=True)
class Named:
    """A file or a folder that a manifest names."""

    part: str  # the manifest's key, without what stands above it
    root: str  # the plugin that it belongs to


def parse_settings(path: str, text: str) -> object:
    return parse_toml(text) if path.endswith(".toml") else parse_json(text)


def settings_root(path: str) -> str | None:
    """The folder that a settings file of a usual name speaks for."""
    is_settings = path.endswith((".json", ".jsonc", ".toml")) and "/commands/" not in f"/{path}"
    return root_for(path, (*ROOT_KINDS, "settings")) if is_settings else None


def plugin_entries(values: Mapping[str, object], root: str) -> Iterator[tuple[Mapping[str, object], str]]:
    """A marketplace's entries, each of which is a manifest too, with the folder of its plugin."""
    base = text_of(mapping(values.get("metadata")).get("pluginRoot"))
    for entry in filter(None, map(mapping, items(values.get("plugins")))):
        source = local_source(entry) or "."
        yield entry, joined(root, source if source.startswith(".") else posixpath.join(base, source))


def named_parts(values: Mapping[str, object], root: str) -> Iterator[tuple[str, Named]]:
    for key, listed in values_at(values, of_every_host(lambda host: host.package.path_keys)):
        for target in filter(None, map(text_of, items(listed))):
            target = target.removeprefix("${CLAUDE_PLUGIN_ROOT}/")
            yield joined(root, target), Named(key.rpartition(".")[2], root)


def named_in(path: str, text: str) -> Iterator[tuple[str, Named]]:
    if posixpath.basename(path) == "package.json":
        keys = of_every_host(lambda host: host.package.module_keys)
        root = posixpath.dirname(path)
        for _, listed in values_at(parse_json(text), keys):
            yield from ((joined(root, text_of(target)), Named("modules", root)) for target in items(listed))
    elif is_kind(path, "manifests") or is_kind(path, "marketplaces"):
        values, root = mapping(parse_json(text)), root_for(path) or ""
        for manifest, folder in ((values, root), *plugin_entries(values, root)):
            yield from named_parts(manifest, folder)
        for host in agent_hosts().values():
            if posixpath.basename(path) in host.package.manifests:
                yield from (
                    (joined(root, name), Named("modules", root)) for name in host.package.usual_modules
                )


def with_key(value: object, part: str) -> Mapping[str, object]:
    """A file that holds one part may leave out the key around it. `part` is that key, or the file's name."""
    values = mapping(value)
    for word, key in (
        ("monitors", "monitors"),
        ("lsp", "lspServers"),
        ("mcp", "mcpServers"),
        ("hooks", "hooks"),
    ):
        if word in part and key not in values:
            return {**values, key: value}
    return values


def joined(root: str, path: str) -> str:
    """The top is "", not "."."""
    whole = posixpath.normpath(posixpath.join(root, path))
    return "" if whole == "." else whole
