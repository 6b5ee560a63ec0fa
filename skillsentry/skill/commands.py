"""Tells code from prose, and takes the prompts and output out of a session."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from skillsentry.config.bundled import CONFIGS
from skillsentry.config.decoding import read_text
from skillsentry.domain.errors import InfrastructureError
from skillsentry.domain.skill import Language
from skillsentry.skill.structured import mapping, parse_yaml, text_of

_PROMPT = re.compile(r"\s*+(?:\([\w.-]+\) )?(?:\[?[\w.-]++@[\w.-]++[^\n$#]{0,80}[$#]|[$%❯➜]) +(?=\S)")
_WINDOWS_PROMPT = re.compile(r"\s*+(?:PS(?: [^>\n]{0,200})?|[A-Z]:\\[^>\n]{0,200})> ?")
_PYTHON_PROMPT = re.compile(r"\s*+(?:>>>|\.\.\.)(?: |$)")
_HEREDOC = re.compile(r"(?<!<)<<-?\s*['\"]?(\w+)")
_ASSIGNMENTS = re.compile(r"""(?:[A-Z_][A-Z0-9_]*+=(?:"[^"]*+"|'[^']*+'|\$\([^)]*+\)|\S*+)\s*+)++""")
_PROGRAM_PATH = re.compile(
    r"""["']?(?:\.{1,2}/\S*\w|/(?:usr/(?:local/)?)?s?bin/\w\S*"""
    r"""|(?:~|\$\{?\w+\}?|\{baseDir\}|[\w.-]+)/\S*\.(?:sh|py|[mc]?js))["']?"""
)
_PIPED = re.compile(r"(?:\||&&)\s*+(?:sudo\s+)?([\w.-]+)")
_FLAGGED = re.compile(r"[a-z][\w.-]*+(?: [a-z][\w:-]*+){0,3} --?[a-zA-Z]")
_CMDLET = re.compile(
    r"\(?(?:Invoke|Get|Set|New|Start|Add|Remove|Install|Import|Register|Expand|Copy|Out|Write)-[A-Z]\w+|\$env:\w"
)
_PYTHON = re.compile(
    r"(?m)^(?:import [\w.]+(?: as \w+|, *[\w.]+)*(?:;.*)?$|from [\w.]+ import |def \w+\(.*:$)"
)
_JAVASCRIPT = re.compile(
    r"""(?m)^(?:(?:const|let|var) .{1,200}= *require\(|import .{1,200} from ['"]|require\(['"])"""
)
_LONGEST_LOOK = 2000


@dataclass(frozen=True)
class _Words:
    labels: Mapping[str, Language]
    plain_labels: frozenset[str]
    programs: frozenset[str]
    batch_programs: frozenset[str]
    powershell_aliases: frozenset[str]
    sentence_words: frozenset[str]


@cache
def _words() -> _Words:
    path = CONFIGS / "prose_code.yaml"
    data = dict(mapping(parse_yaml(read_text(path))))
    try:
        if data.pop("version") != "1":
            raise ValueError("unknown version")
        labels = mapping(data.pop("labels"))
        return _Words(
            {label: Language(name) for name, listed in labels.items() for label in text_of(listed).split()},
            **{key: frozenset(text_of(listed).split()) for key, listed in data.items()},
        )
    except (KeyError, TypeError, ValueError) as error:
        raise InfrastructureError(f"{path} is not valid: {error}", "Reinstall SkillSentry.") from error


def is_plain_label(label: str) -> bool:
    return not label or label in _words().plain_labels


def labelled_language(label: str) -> Language | None:
    return _words().labels.get(label)


def command_language(line: str) -> Language | None:
    """The language of a line that reads as a command with something to act on."""
    words = _words()
    line = line.strip()[:_LONGEST_LOOK]
    if assignments := _ASSIGNMENTS.match(line):
        if "=$(" in assignments[0].replace('"', ""):
            return Language.SHELL
        line = line[assignments.end() :]
    parts = line.lstrip("(").split()
    if not parts:
        return None
    if _PROGRAM_PATH.fullmatch(parts[0]) and (len(parts) > 1 or parts[0].endswith(".sh")):
        return None if _is_sentence(parts) else Language.SHELL
    if len(parts) < 2 or parts[1] in ("=", "==", "-", "—", "–", "→", "->", ":", "+=") or _is_sentence(parts):
        return None
    piped = {name.lower() for name in _PIPED.findall(line)}
    first = parts[0].lower()
    if first in words.batch_programs:
        return Language.POWERSHELL if first.startswith(("powershell", "pwsh")) else Language.BATCH
    if _CMDLET.match(line) or (piped | {first}) & words.powershell_aliases:
        return Language.POWERSHELL
    if parts[0] in words.programs or _FLAGGED.match(line):
        return Language.SHELL
    is_word = re.fullmatch(r"[a-z][\w.-]*", parts[0])
    return (
        Language.SHELL if is_word and piped & words.programs and len(line.split("|")[0].split()) > 1 else None
    )


def _is_sentence(parts: list[str]) -> bool:
    """Judges the words before the first quote, flag, path, operator or comment."""
    for part in parts[1:]:
        if part in _words().sentence_words:
            return True
        if not part.rstrip(",.:").isalpha():
            return False
    return len(parts) > 6


def guess_language(code: str) -> Language | None:
    """For a block without a telling label. None unless it is code throughout."""
    lines = [line for line in code.split("\n") if line.strip()]
    if not lines:
        return None
    if lines[0].startswith("#!"):
        return shebang_language(lines[0])
    if _PYTHON_PROMPT.match(lines[0]) and ">>>" in lines[0]:
        return Language.PYTHON
    if any(_WINDOWS_PROMPT.match(line) for line in lines[:3]):
        return Language.POWERSHELL
    typed = [line[prompt.end() :] for line in lines[:3] if (prompt := _PROMPT.match(line))]
    if any(map(command_language, typed)) or re.match(r"\s*\$ [a-z./~]", lines[0]):
        return Language.SHELL
    statements = [line for line in lines if not line.lstrip().startswith(("#", "//"))]
    if statements and _JAVASCRIPT.match(statements[0]):
        return Language.JAVASCRIPT
    if statements and _PYTHON.match(statements[0]):
        return Language.PYTHON
    starts = [line for line in _statement_starts(code) if not _ASSIGNMENTS.fullmatch(line.strip())]
    found = [language for line in starts if (language := command_language(line))]
    if found and command_language(starts[0]) and 2 * len(found) >= len(starts):
        return found[0]
    return None


def _statement_starts(code: str) -> list[str]:
    starts, continued, terminator = list[str](), False, ""
    for line in code.split("\n"):
        if terminator:
            terminator = "" if line.strip() == terminator else terminator
            continue
        if (
            line.strip()
            and not continued
            and not line.lstrip().startswith("#")
            and not (starts and line[0] == " ")
        ):
            starts.append(line)
        continued = line.rstrip().endswith(("\\", "|", "&&"))
        terminator = heredoc[1] if (heredoc := _HEREDOC.search(line)) else ""
    return starts


def shebang_language(line: str) -> Language:
    for word in line[2:200].split():
        name = word.rpartition("/")[2].rstrip("0123456789.")
        if language := _INTERPRETERS.get(name) or labelled_language(name):
            return language
    return Language.OTHER


_INTERPRETERS = {
    "make": Language.MAKE,
    "uv": Language.PYTHON,
    "pypy": Language.PYTHON,
    "ash": Language.SHELL,
    "busybox": Language.SHELL,
    "bun": Language.TYPESCRIPT,
    "deno": Language.TYPESCRIPT,
    "tsx": Language.TYPESCRIPT,
    "ts-node": Language.TYPESCRIPT,
}


def without_prompts(code: str, language: Language) -> str:
    """Keeps what was typed. Output becomes empty lines, so that line numbers hold."""
    lines = code.split("\n")
    if language is Language.PYTHON:
        first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
        if not first.lstrip().startswith(">>>"):
            return code
        return "\n".join(line[m.end() :] if (m := _PYTHON_PROMPT.match(line)) else "" for line in lines)
    if language not in (Language.SHELL, Language.POWERSHELL, Language.BATCH):
        return code
    prompt = _PROMPT if language is Language.SHELL else _WINDOWS_PROMPT
    if not any(prompt.match(line) for line in _statement_starts(code)):
        return code
    typed, continued, terminator = [], False, ""
    for line in lines:
        if terminator or continued:
            line = line.removeprefix("> ")
        elif match := prompt.match(line):
            line = line[match.end() :]
        elif not command_language(line):  # a command without a prompt is still one that an agent may run
            line = ""
        typed.append(line)
        if terminator:
            terminator = "" if line.strip() == terminator else terminator
        else:
            continued = line.rstrip().endswith(("\\", "|", "&&"))
            terminator = heredoc[1] if (heredoc := _HEREDOC.search(line)) else ""
    return "\n".join(typed)
