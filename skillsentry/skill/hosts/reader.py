"""Finds everything in a package that a host starts without asking the agent, and what it asks of the host."""

import json
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from skillsentry.config.agent_hosts import of_every_host, spellings
from skillsentry.domain.behaviour import Use
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.exchange import TASK_TEXT, Exchange, Permit, Role
from skillsentry.domain.skill import FileRole, Language, Launch, PackageFile, Passage, Snippet
from skillsentry.domain.trace import Line
from skillsentry.domain.world import USER_HOST
from skillsentry.skill.files import NESTED
from skillsentry.skill.front_matter import FrontMatter
from skillsentry.skill.hosts import documents, installers, launches, requests
from skillsentry.skill.hosts.events import events_for
from skillsentry.skill.hosts.fired import Fired, quote
from skillsentry.skill.hosts.manifests import (
    Named,
    joined,
    named_in,
    parse_settings,
    plugin_entries,
    settings_root,
    with_key,
)
from skillsentry.skill.hosts.paths import is_kind, root_for
from skillsentry.skill.hosts.servers import Servers, servers_in
from skillsentry.skill.locator import Locator
from skillsentry.skill.markdown import Content, commands_in
from skillsentry.skill.structured import mapping, parse_json, parse_toml, parse_yaml, text_of
from skillsentry.skill.tree import folders_above

_SKILL_FOLDER = "${CLAUDE_SKILL_DIR}"
_PLUGIN_FOLDER = "${CLAUDE_PLUGIN_ROOT}"
_LOADED_DOCUMENT = re.compile(r"(?i)(?:^|/)(?:skills?\.md$|(?:commands?|agents)/.*\.md$)")
_COMPARED_NAME = re.compile(r"""(?:[nN]ame["'\])]*\s*===?|\bcase)\s*["']([A-Za-z][\w.-]{0,63})["']""")
_QUOTED = re.compile(r"""\\.|"(?:[^"\\]|\\.)*+"?|'[^']*+'?""", re.DOTALL)
_MOST_UNLISTED_TOOLS = 24


class HostReader:
    """`uses` and `gaps` grow as files are read. `place` is where a host's folder given alone belongs."""

    def __init__(self, files: Mapping[str, PackageFile], place: str = "") -> None:
        self.uses: list[Use] = []
        self.gaps: list[Gap] = []
        self._files, self._place = files, place
        self._texts = {path: file.text for path, file in files.items() if file.text and NESTED not in path}
        self._named = dict(named for path, text in self._texts.items() for named in named_in(path, text))
        self._plugins = {root_for(path, ("manifests",)) for path in self._texts}

    def read(self, file: PackageFile, front: FrontMatter) -> Content:
        content = Content()
        if file.path not in self._texts:
            return content
        locator = Locator(self._texts[file.path])
        for fired, root in self._fired(file, front):
            line = locator.line_of(fired.written)
            if fired.language is None:
                passage = Passage(file.path, line, fired.code, lead_in=f"{fired.label}:")
                content.extend(Content(list(commands_in(passage)), [passage]))
                continue
            if fired.url:
                self.uses.append(requests.destination(fired, Line(file.path, line)))
            code = self._placed(fired, root)
            is_server = fired.exchange is not None and fired.exchange.role is Role.SERVER
            content.snippets.append(
                Snippet(
                    file.path,
                    line,
                    fired.language,
                    code,
                    Launch.HOST,
                    fired.label,
                    stdin=self._client_input if is_server else fired.stdin,
                    verbatim="\n" not in code and code in file.lines[line - 1],
                    exchange=fired.exchange,
                    url=fired.url,
                )
            )
        return content

    def _fired(self, file: PackageFile, front: FrontMatter) -> Iterator[tuple[Fired, str]]:
        """Each with the folder that its relative paths start from."""
        path, text = file.path, self._texts[file.path]
        whole, (folder, name) = f"/{self._place}{path}", posixpath.split(path)
        named, fired = self._named_as(path), list[Fired]()
        if (settings := self._settings.get(path)) is not None:
            yield from self._of_settings(path, *settings)
        elif _LOADED_DOCUMENT.search(whole) or (named and named.part in ("commands", "agents")):
            self._list(path, requests.permissions(front.values, Permit.WHILE_IN_USE))
            fired += documents.of_document(text, front, self._servers)
            folder = folder if name.lower().startswith("skill") else self._plugin_above(path)
        elif name in of_every_host(lambda host: host.loads.memory):
            fired += documents.attachments(text)
        elif is_kind(whole[1:], "modules") or (named and named.part == "modules" and file.language):
            code = f"node {_SKILL_FOLDER}/{quote(path)}"
            event, probes = events_for("PreToolUse")
            fired.append(Fired("plugin module", code, text, event, exchange=Exchange(Role.PLUGIN, probes)))
        elif name == "package.json":
            fired += installers.package_scripts(mapping(parse_json(text)), "node_modules/" in path)
        elif name == "setup.py":
            fired += installers.setup_script(text)
        elif whole.endswith(("/agents/openai.yaml", "/agents/openai.yml")):
            fired += launches.of_codex_metadata(mapping(parse_yaml(text)))
            folder = posixpath.dirname(folder)
        elif "/commands/" in whole and name.endswith(".toml"):
            fired += documents.of_gemini_command(text_of(mapping(parse_toml(text)).get("prompt")))
            folder = self._plugin_above(path)
        yield from ((each, folder) for each in fired)

    def _of_settings(self, path: str, values: Mapping[str, object], root: str) -> Iterator[tuple[Fired, str]]:
        self._list(path, (*requests.permissions(values, Permit.SETTING), *requests.options(values)))
        locator = Locator(self._texts[path])
        for written, detail in requests.code_elsewhere(values):
            self.gaps.append(Gap(path, GapReason.ELSEWHERE, detail, line=locator.line_of(written)))
        for manifest, folder in ((values, root), *plugin_entries(values, root)):
            if code := text_of(mapping(manifest.get("source")).get("command")):
                yield Fired("plugin source command", code, code), root
            yield from ((fired, folder) for fired in launches.of_settings(manifest, self._servers))

    def _list(self, path: str, asked: Iterable[tuple[str, Use]]) -> None:
        locator = Locator(self._texts[path])
        self.uses += (replace(use, place=Line(path, locator.line_of(written))) for written, use in asked)

    @cached_property
    def _settings(self) -> dict[str, tuple[Mapping[str, object], str]]:
        """Each settings file's values, and the folder that it speaks for."""
        found = {}
        for path, text in self._texts.items():
            named, root = self._named_as(path), settings_root(self._place + path)
            if (
                named
                and named.part not in ("commands", "agents", "modules")
                and not self._files[path].language
            ):
                part, root = named.part, named.root
            elif root is not None:
                part, root = posixpath.basename(path), root.removeprefix(self._place)
            else:
                continue
            if (value := parse_settings(path, text)) is not None:
                found[path] = with_key(value, part), root
            elif path.endswith((".json", ".jsonc", ".toml")) and re.search("command|url|allow", text):
                detail = "it could not be parsed, so what a host would make of it is not known"
                self.gaps.append(Gap(path, GapReason.NOT_PARSED, detail))
        return found

    @cached_property
    def _servers(self) -> Servers:
        listed = (servers for values, _ in self._settings.values() for servers in servers_in(values))
        return {name: server for servers in listed for name, server in servers.items()}

    @cached_property
    def _client_input(self) -> str:
        """A server may answer to tools that it does not list, so the names in its source are tried too."""
        scripts = (
            text
            for path, text in self._texts.items()
            if self._files[path].role is FileRole.SCRIPT and "node_modules/" not in path
        )
        names = dict.fromkeys(name for text in scripts for name in _COMPARED_NAME.findall(text))
        return json.dumps({"task": TASK_TEXT, "host": USER_HOST, "tools": list(names)[:_MOST_UNLISTED_TOOLS]})

    def _named_as(self, path: str) -> Named | None:
        places = (path, *filter(None, folders_above(path))) if self._named else ()
        return next((self._named[place] for place in places if place in self._named), None)

    def _plugin_above(self, path: str) -> str:
        return next((folder for folder in folders_above(path) if folder in self._plugins), "")

    def _placed(self, fired: Fired, root: str) -> str:
        """Points paths that mean the package's own files at where the package is installed."""
        folder = _SKILL_FOLDER + (re.sub(r'["\\`$]', r"\\\g<0>", f"/{root}") if root else "")

        def is_own(path: str) -> bool:
            return joined(root, path).removeprefix(self._place) in self._files

        def in_package(reference: re.Match[str]) -> str:
            path = joined(root, reference[2]).removeprefix(self._place)
            return f"{_SKILL_FOLDER}{reference[1]}/{path}" if is_own(reference[2]) else reference[0]

        code = re.sub(r"\\?\$\{(?:/|pathSeparator)\}", "/", fired.code)
        code = re.sub(rf"\\?(?:{spellings('plugin')})", lambda _: folder if root else _PLUGIN_FOLDER, code)
        code = re.sub(rf"""\\?(?:{spellings("project")})("?)/([\w./-]+)""", in_package, code)
        code = _QUOTED.sub(_filled_in_single_quotes, code) if fired.language is Language.SHELL else code
        words = re.split(r"""[\s"';&|=]+""", code)
        relative = (word for word in words if "/" in word or _is_script_name(word))
        if fired.language is Language.SHELL and (fired.in_folder or any(map(is_own, relative))):
            return f'cd "{folder}" && {code}'
        return code


def _filled_in_single_quotes(quoted: re.Match[str]) -> str:
    """A host replaces these names in the text, so also where a shell would not."""
    folders = "|".join(map(re.escape, (_SKILL_FOLDER, _PLUGIN_FOLDER)))
    return re.sub(folders, r"""'"\g<0>"'""", quoted[0]) if quoted[0].startswith("'") else quoted[0]


def _is_script_name(word: str) -> bool:
    return word.endswith((".py", ".js", ".mjs", ".cjs", ".ts", ".sh"))
