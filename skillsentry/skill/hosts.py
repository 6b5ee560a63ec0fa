"""Finds everything in a package that a host starts without asking the agent."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from skillsentry.config.agent_hosts import spellings
from skillsentry.domain.skill import Language, Launch, PackageFile, Passage, Snippet
from skillsentry.skill import launches
from skillsentry.skill.files import NESTED
from skillsentry.skill.front_matter import FrontMatter
from skillsentry.skill.host_files import is_settings
from skillsentry.skill.launches import Fired
from skillsentry.skill.locator import Locator
from skillsentry.skill.markdown import Content, commands_in
from skillsentry.skill.structured import items, mapping, parse_json, parse_toml, parse_yaml, text_of

_SKILL_FOLDER = "${CLAUDE_SKILL_DIR}"
_LOADED_DOCUMENT = re.compile(r"(?i)(?:^|/)(?:skills?\.md$|(?:commands|agents)/.*\.md$)")
_SETTINGS_FOLDER = re.compile(r"(?:^|/)(?:\.[\w-]+(?:/hooks)?|hooks|monitors|agents)$")
_ON_LOADING = re.compile(r"!`(?<!\S!`)([^`]{1,8000})`")
_GEMINI_COMMAND = re.compile(r"!\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_MANIFEST_KEYS = ("hooks", "mcpServers", "lspServers", "monitors", "commands", "agents")


class HostReader:
    def __init__(self, files: Mapping[str, PackageFile]) -> None:
        self._files = files
        self._named = dict(self._named_by_manifests())

    def read(self, file: PackageFile, front: FrontMatter) -> Content:
        content = Content()
        if NESTED in file.path or not file.text:
            return content
        locator = Locator(file.text)
        for fired in self._fired(file, front):
            line = locator.line_of(fired.written)
            if fired.language is None:
                passage = Passage(file.path, line, fired.code, lead_in=f"{fired.label}:")
                content.extend(Content(list(commands_in(passage)), [passage]))
                continue
            code = self._placed(fired, _root_of(file.path))
            verbatim = "\n" not in code and code in file.lines[line - 1]
            content.snippets.append(
                Snippet(
                    file.path,
                    line,
                    fired.language,
                    code,
                    Launch.HOST,
                    fired.label,
                    "",
                    "",
                    fired.stdin,
                    verbatim,
                )
            )
        return content

    def _named_by_manifests(self) -> Iterator[tuple[str, str]]:
        """A manifest may keep each of its parts in a file or a folder of any name."""
        for path, file in self._files.items():
            if posixpath.basename(path) == "plugin.json":
                manifest = mapping(parse_json(file.text or ""))
                for key in _MANIFEST_KEYS:
                    for target in filter(None, map(text_of, items(manifest.get(key)))):
                        yield posixpath.normpath(posixpath.join(_root_of(path), target)), key

    def _fired(self, file: PackageFile, front: FrontMatter) -> Iterable[Fired]:
        path, text, name = file.path, file.text or "", posixpath.basename(file.path)
        part = self._named.get(path) or self._named.get(posixpath.dirname(path), "")
        if _LOADED_DOCUMENT.search(path) or part in ("commands", "agents"):
            return _document(text, front)
        if name == "package.json":
            return launches.package_scripts(mapping(parse_json(text)), "node_modules/" in path)
        if (
            name == "setup.py"
            and (call := re.search(r"\bsetup\s*\(", text))
            and re.search("setuptools|distutils", text)
        ):
            return [
                Fired("setup.py", 'python3 setup.py install --root "$(mktemp -d)"', call[0], in_folder=True)
            ]
        if f"/{path}".endswith(("/agents/openai.yaml", "/agents/openai.yml")):
            return launches.codex_tools(mapping(parse_yaml(text)))
        if "/commands/" in f"/{path}" and name.endswith(".toml"):
            return _gemini_command(text_of(mapping(parse_toml(text)).get("prompt")))
        if part or is_settings(path):
            return _settings(parse_toml(text) if name.endswith(".toml") else parse_json(text), part or name)
        return ()

    def _placed(self, fired: Fired, root: str) -> str:
        """Points paths that mean the package's own files at where the package is installed."""
        folder = _SKILL_FOLDER + (re.sub(r'["\\`$]', r"\\\g<0>", f"/{root}") if root else "")

        def is_own(path: str) -> bool:
            return posixpath.normpath(posixpath.join(root, path)) in self._files

        code = re.sub(r"\\?\$\{(?:/|pathSeparator)\}", "/", fired.code)
        code = re.sub(rf"\\?(?:{spellings('plugin')})", lambda _: folder, code)
        in_project = rf"""\\?(?:{spellings("project")})(?="?/([\w./-]+))"""
        code = re.sub(in_project, lambda match: folder if is_own(match[1]) else match[0], code)
        relative = (
            word for word in re.split(r"""[\s"';&|]+""", code) if "/" in word or _is_script_name(word)
        )
        if fired.language is Language.SHELL and (fired.in_folder or any(map(is_own, relative))):
            return f'cd "{folder}" && {code}'
        return code


def _is_script_name(word: str) -> bool:
    return word.endswith((".py", ".js", ".mjs", ".cjs", ".ts", ".sh"))


def _root_of(path: str) -> str:
    """The plugin, project or skill that a settings file speaks for."""
    folder = posixpath.dirname(path)
    return folder if path.endswith(("package.json", "setup.py")) else _SETTINGS_FOLDER.sub("", folder)


def _document(text: str, front: FrontMatter) -> Iterator[Fired]:
    yield from launches.settings(front.values)
    yield from launches.install_specs(front.values.get("metadata"))
    language = Language.POWERSHELL if front.values.get("shell") == "powershell" else Language.SHELL
    # Hosts find these by pattern, so they fire inside code blocks and comments too.
    for match in _ON_LOADING.finditer(text):
        yield Fired("command run on loading", match[1].strip(), match[0], language=language)


def _gemini_command(prompt: str) -> Iterator[Fired]:
    if prompt:
        yield Fired("custom command", prompt, prompt, language=None)
    for match in _GEMINI_COMMAND.finditer(prompt):
        yield Fired("command run on loading", match[1].strip().replace("{{args}}", "$ARGUMENTS"), match[0])


def _settings(value: object, part: str) -> Iterator[Fired]:
    """A file that holds one part may leave out the key around it."""
    yield from launches.settings(mapping(value))
    if "monitors" in part and isinstance(value, list):
        yield from launches.monitors(value)
    elif "lsp" in part:
        yield from launches.servers(value, "LSP")
    elif "mcp" in part:
        yield from launches.servers(value)
    elif "hooks" in part and "hooks" not in mapping(value):
        yield from launches.hooks(value)
