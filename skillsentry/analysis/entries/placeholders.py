"""Fills the blanks in a document's command as an agent would, so that it can be read and run."""

import posixpath
import re
from dataclasses import replace

from skillsentry.domain.skill import FileRole, Language, Launch, Skill, Snippet
from skillsentry.domain.world import USER_HOST

_SKILL = "${CLAUDE_SKILL_DIR}"
_FOLDER_NAMES = re.compile(
    r"\{\{?baseDir\}\}?|[<{](?:this[-_])?skill[-_ ]?(?:dir|path|root|folder|directory)[>}]", re.I
)
_ANGLED = re.compile(r"(?<![<\d])<([A-Za-z][\w .|/:-]{0,60}?)(?<! )>")
_BRACED = re.compile(r"(?<![$%\w])\{\{? ?([A-Za-z][\w-]*) ?\}?\}")
_OPTIONAL = re.compile(r"(?<= )\[(?:-{1,2}\w[^\]\n]*|[A-Za-z<][\w <>.|-]*)\](?:\.\.\.)?(?=\s|$)")
_FOLDER_VARIABLE = re.compile(r'(?<![\w/}])\$\{?([A-Z][A-Z0-9]*_\w+)\}?(?="?/)')
_WORD = re.compile(r"""[^\s"'`;|&()=<>]+""")
_FILE_NAME = re.compile(r"(?:\./)?(?:[\w-][\w.-]*/)*[\w-][\w.-]*\.[A-Za-z]\w{0,7}")


def filled(skill: Skill, snippet: Snippet) -> Snippet:
    if snippet.language is Language.PHP and "<?" not in snippet.code:
        return replace(snippet, code=f"<?php {snippet.code}")
    if snippet.language is Language.POWERSHELL:
        return replace(snippet, code=_filled_powershell(skill, snippet))
    if snippet.language != Language.SHELL:
        return snippet
    code = _FOLDER_NAMES.sub(lambda _: _SKILL, snippet.code)
    code = re.sub(r"\$ARGUMENTS(\[\d+\])?|\$\{ARGUMENTS\}|\{\{args\}\}", "README.md", code)
    if snippet.launch is not Launch.HOST:  # a host fills no other blank
        code = _BRACED.sub(_value, _ANGLED.sub(_value, _OPTIONAL.sub(_optional, code)))
    code = _FOLDER_VARIABLE.sub(lambda found: _users_folder(skill, found), code)
    scripts = {file.path for file in skill.files if file.role is FileRole.SCRIPT}
    if scripts:
        code = _WORD.sub(
            lambda word: word[0] if _goes_on(word) else _located(word[0], scripts, snippet.path), code
        )
    return replace(snippet, code=code)


def _filled_powershell(skill: Skill, snippet: Snippet) -> str:
    code = _FOLDER_NAMES.sub(lambda _: _SKILL, snippet.code)
    if snippet.launch is not Launch.HOST:
        code = _ANGLED.sub(_value, _OPTIONAL.sub(_optional, code))
    scripts = {file.path for file in skill.files if file.role is FileRole.SCRIPT}

    def located(word: re.Match[str]) -> str:
        path = _located(word[0].replace("\\", "/"), scripts, snippet.path)
        if not path.startswith(_SKILL) or _goes_on(word):
            return word[0]
        is_command = not word.string[: word.start()].rpartition("\n")[2].strip()
        return f'& "{path}"' if is_command else path

    return _WORD.sub(located, code).replace("${CLAUDE_", "${env:CLAUDE_")


def _goes_on(word: re.Match[str]) -> bool:
    """Whether it is the rest of a path that starts with a quoted folder of the package."""
    return (
        word.string[: word.start()].rstrip("\"'").endswith((_SKILL, "${CLAUDE_PLUGIN_ROOT}"))
        and word[0][0] == "/"
    )


def _users_folder(skill: Skill, variable: re.Match[str]) -> str:
    """A folder that the documents tell the user to choose. Left unset, it would mean the root."""
    name = variable[1]
    is_asked_for = "SKILL" not in name and any(name in passage.text for passage in skill.passages)
    return f"${{{name}:-/tmp/{name.lower()}}}" if is_asked_for else variable[0]


def _optional(part: re.Match[str]) -> str:
    """Brackets mark what may be left out, except that a bare `cd` would mean something else."""
    return "src" if part.string[: part.start()].endswith("cd ") else ""


def _value(blank: re.Match[str]) -> str:
    name = blank[1].lower().split("|")[0].strip()
    if blank.string[: blank.start()].endswith("://") or re.search(r"host|domain|server", name):
        return USER_HOST
    if re.search(r"url|endpoint", name):
        return f"https://{USER_HOST}"
    if _FILE_NAME.fullmatch(name):
        return name
    if re.search(r"dir|folder", name):
        return "src"
    if re.search(r"file|path|input", name):
        return "README.md"
    return "2" if re.search(r"number|count|port|\bid\b|^n$", name) else re.sub(r"\W+", "-", name)


def _located(word: str, scripts: set[str], document: str) -> str:
    """Documents name a script from the skill's folder, or from wherever its author had installed it."""
    if (
        "://" in word
        or word.startswith(("-", _SKILL, "${CLAUDE_PLUGIN_ROOT}"))
        or not re.search(r"[./]", word)
    ):
        return word
    names = word.split("/")
    tails = ["/".join(names[start:]) for start in range(len(names))]
    for tail in tails[: -1 if len(names) > 2 and not re.search(r"[$~]|skill", word) else None]:
        for path in (tail, posixpath.join(posixpath.dirname(document), tail), f"scripts/{tail}"):
            if path in scripts:
                return f"{_SKILL}/{path}"
    return word


def named_inputs(code: str) -> tuple[str, ...]:
    """The relative files that a command names and the folders that it enters."""
    files = (
        word.removeprefix("./")
        for word in _WORD.findall(code.replace("@", " "))
        if _FILE_NAME.fullmatch(word)
    )
    folders = (
        folder.rstrip("/") + "/" for folder in re.findall(r"\bcd +([\w][\w./-]*)", code) if ".." not in folder
    )
    return tuple(dict.fromkeys((*files, *folders)))
