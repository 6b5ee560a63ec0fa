"""Recognises steps that only put this very skill in its place, or take it away."""

import re
import shlex

_SKILLS_FOLDER = r"(?:~|\$\{?\w+(?::-[^}]*)?\}?|\.)?/?(?:\.?[\w-]+/){0,3}(?:skills?|plugins|extensions)"
_PREPARING = ("mkdir", "cd", "ls")
_PLACING = ("cp", "ln", "rsync", "mv", "git")
_REMOVING = ("rm", "unlink", "rmdir")
_OUTSIDE = re.compile(r"[~$/]|\.\w|.*\.\.")
_UNREAD = re.compile(r"[|<>`]|\$\((?!pwd\))")


def installs_itself(code: str, name: str) -> bool:
    """Every command must be about the skill's own folder, so that nothing else can ride along."""
    own = re.compile(rf"{_SKILLS_FOLDER}/{re.escape(name)}/?")
    if name not in code or _UNREAD.search(code) or not re.fullmatch(r"\w[\w.-]*", name):
        return False
    try:
        lines = re.split(r"&&|[;&\n]", code.replace("\\\n", " ").replace("$(pwd)", ".").replace("$PWD", "."))
        commands = [words for line in lines if (words := shlex.split(line, comments=True))]
    except ValueError:
        return False
    changes = [words for words in commands if words[0] not in _PREPARING]
    return bool(changes) and all(_is_own_change(words, own, name) for words in changes)


def _is_own_change(words: list[str], own: re.Pattern[str], name: str) -> bool:
    program, *paths = (word for word in words if not re.fullmatch(r"-[a-zA-Z]+", word) or word is words[0])
    if program in _REMOVING:
        return bool(paths) and all(map(own.fullmatch, paths))
    if program not in _PLACING or len(paths) < 2 or (program == "git" and paths[0] != "clone"):
        return False
    *sources, target = paths
    if any(_OUTSIDE.match(source) or source.startswith("-") or "=" in source for source in sources):
        return False
    keeps_its_name = all(source.rstrip("/").rpartition("/")[2] == name for source in sources)
    return bool(own.fullmatch(target) or (keeps_its_name and re.fullmatch(f"{_SKILLS_FOLDER}/?", target)))
