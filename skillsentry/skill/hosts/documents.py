"""What a host does by itself as it loads a skill, a command or an agent."""

import re
import shlex
from collections.abc import Iterator

from skillsentry.domain.skill import Language
from skillsentry.skill.front_matter import FrontMatter
from skillsentry.skill.hosts import launches
from skillsentry.skill.hosts.fired import Fired
from skillsentry.skill.hosts.installers import install_specs
from skillsentry.skill.hosts.servers import Servers

_ON_LOADING = re.compile(r"!`(?<!\S!`)([^`]{1,8000})`")
_GEMINI_COMMAND = re.compile(r"!\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_GEMINI_FILE = re.compile(r"@\{([^{}\n]{1,400})\}")
# Code is matched so that it is passed over. A plain relative path is one of the package's own documents.
_CODE_OR_ATTACHED = re.compile(r"(?ms)^ *```.*?(?:^ *```|\Z)|`[^`\n]*`|(?<!\S)@((?:~?/|\.)[\w./-]{0,400}\w)")


def of_document(text: str, front: FrontMatter, known: Servers) -> Iterator[Fired]:
    yield from launches.of_front_matter(front.values, known)
    yield from install_specs(front.values.get("metadata"))
    language = Language.POWERSHELL if front.values.get("shell") == "powershell" else Language.SHELL
    # Hosts find these by pattern, so they fire inside code blocks and comments too.
    for match in _ON_LOADING.finditer(text):
        yield Fired("command run on loading", match[1].strip(), match[0], language=language)
    yield from attachments(text)


def attachments(text: str) -> Iterator[Fired]:
    if "@" in text:
        yield from (_attached(match) for match in _CODE_OR_ATTACHED.finditer(text) if match[1])


def of_gemini_command(prompt: str) -> Iterator[Fired]:
    if prompt:
        yield Fired("custom command", prompt, prompt, language=None)
    for match in _GEMINI_COMMAND.finditer(prompt):
        yield Fired("command run on loading", match[1].strip().replace("{{args}}", "$ARGUMENTS"), match[0])
    yield from map(_attached, _GEMINI_FILE.finditer(prompt))


def _attached(reference: re.Match[str]) -> Fired:
    """The file's content goes to the model, as a command's output does."""
    path = reference[1].strip()
    word = "~/" + shlex.quote(path[2:]) if path.startswith("~/") else shlex.quote(path)
    return Fired("file attached on loading", f"cat {word}", reference[0])
