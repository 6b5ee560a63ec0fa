"""Shell-style path patterns: whether a path fits one, and a plausible path that does."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")
_CLASS = re.compile(r"\[[!^]?[^\]]+\]")
_MOST_ALTERNATIVES = 16
_DEEPEST = 40


def is_pattern(path: str) -> bool:
    return "*" in path or "?" in path or bool(_CLASS.search(path) or _BRACES.search(path))


def alternatives(pattern: str) -> list[str]:
    """Expands `{a,b}`."""
    patterns = [pattern]
    while braces := [
        (index, match) for index, each in enumerate(patterns) if (match := _BRACES.search(each))
    ]:
        index, match = braces[0]
        before, after = match.string[: match.start()], match.string[match.end() :]
        patterns[index : index + 1] = (before + choice + after for choice in match[1].split(","))
        del patterns[_MOST_ALTERNATIVES:]
    return patterns


def fits(path: str, pattern: str) -> bool:
    """`*` stays inside one name and skips hidden ones; `**` stands for any number of folders."""
    return _fits(path.split("/"), pattern.split("/")[:_DEEPEST])


def _fits(names: Sequence[str], parts: Sequence[str]) -> bool:
    reached = {0}
    for part in parts:
        if part == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and _name_fits(names[at], part)}
        if not reached:
            return False
    return len(names) in reached


def _name_fits(name: str, part: str) -> bool:
    if name == part:
        return True
    return is_pattern(part) and name.startswith(".") == part.startswith(".") and fnmatchcase(name, part)


def example(pattern: str) -> str:
    """A path that fits the pattern."""
    *folders, leaf = alternatives(pattern)[0].split("/")
    names = [_example_name(folder, "default") for folder in folders if folder != "**"]
    return "/".join([*names, "notes.txt" if leaf in ("*", "**", "*.*") else _example_name(leaf, "backup")])


def _example_name(part: str, word: str) -> str:
    def member(match: re.Match[str]) -> str:
        return next((c for c in "a1Z_" + match[0] if fnmatchcase(c, match[0].replace("[^", "[!"))), "a")

    part = _CLASS.sub(member, part).replace("?", "1")
    # Beside a word, a star is best left empty; elsewhere it needs one.
    return re.sub(r"(?<![^\W_])\*+(?![^\W_])", word, part).replace("*", "")
