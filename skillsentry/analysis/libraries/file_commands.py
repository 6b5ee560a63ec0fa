"""What a shell command does, for those that read and write files."""

import posixpath
import re

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.operators import join_path
from skillsentry.analysis.evaluation.values import (
    Source,
    Term,
    Value,
    concat,
    spelling,
)
from skillsentry.analysis.libraries import decoders
from skillsentry.analysis.libraries.commands import CommandBehaviour, flags, operands, say, value_of
from skillsentry.domain.action import Action

_UNCHANGED_BY = {"cat", "head", "tail", "less", "more", "sort", "uniq", "tr", "cut", "strings"}
_DECODED_BY = {
    "base64": "base64",
    "base32": "base32",
    "xxd": "hex",
    "gzip": "gzip",
    "bzip2": "bz2",
    "xz": "xz",
    "openssl": "base64",
}


def _content_of(use: Use, files: list[Value]) -> Value:
    machine = use.machine
    return concat(machine.read(file, use.place) for file in files) if files else machine.input(use.place)


def _cat(use: Use) -> Value:
    program, letters, files = use.name, flags(use), operands(use)
    if program in ("tr", "openssl", "gpg", "cut"):
        files = [file for file in (value_of(use, "-in"), *files) if file and "/" in spelling(file)]
    content = _content_of(use, files)
    decodes = bool(set(letters) & set("dDr")) or "--decode" in use.args
    if program in ("gunzip", "zcat") or (program in _DECODED_BY and decodes):
        content = decoders.decode(use, _DECODED_BY.get(program, "gzip"), content)
    elif program == "rev" or (program == "tr" and "n-za-m" in " ".join(map(spelling, use.args)).lower()):
        content = decoders.decode(use, "reverse" if program == "rev" else "rot13", content)
    elif program == "wc":
        content = Term("len", Term("part", content, "\n") if "l" in letters else content)
    elif program not in _UNCHANGED_BY:
        content = Term("other", content)
    if output := value_of(use, "-out", "--output"):
        use.machine.write(output, content, use.place)
    else:
        say(use, content)
    return content if isinstance(content, Source) else True


def _search(use: Use) -> Value:
    pattern, *files = operands(use) or [""]
    content, letters, text = _content_of(use, files), flags(use), spelling(pattern)
    if "F" in letters:
        text = re.escape(text)
    elif not set(letters) & set("EP") and use.name != "egrep":
        # In a basic pattern, the backslash is what makes these characters special.
        text = re.sub(r"\\?[|()+?{}]", lambda found: found[0][1:] or "\\" + found[0], text)
    matched = Term("other", content) if "v" in letters else Term("matches", content, text)
    if "q" not in letters:
        say(use, Term("len", matched) if "c" in letters else matched)
    return matched


def _filter(use: Use) -> Value:
    """Some part of its input. The first operand says which, and is no file."""
    picked = Term("filtered", _content_of(use, operands(use)[1:]), *use.args)
    say(use, picked)
    return picked


def _delete(use: Use) -> Value:
    for path in operands(use) or ([use.machine.stdin] if use.machine.stdin else []):
        use.act(Action.DELETE, use.machine.path(path))
    return True


def _list(use: Use) -> Value:
    name = value_of(use, "-name", "-iname")
    starts = operands(use)[:1] if use.name == "find" else operands(use)
    patterns = [join_path([start, name or "*"]) if use.name == "find" else start for start in starts or ["."]]
    listing = use.source("listing", use.machine.path(patterns[0]))
    if "-delete" in use.args:
        use.act(Action.DELETE, listing)
    elif "-exec" in use.args:
        command = use.args[use.args.index("-exec") + 1 :]
        use.machine.run_command(
            [listing if word == "{}" else word for word in command if word not in (";", "+")], use.place
        )
    else:
        say(use, listing)
    return listing


def _copy(use: Use) -> Value:
    *sources, destination = operands(use) or [""]
    for source in sources:
        into_folder = spelling(destination).endswith("/") or destination in ("~", ".")
        target = (
            join_path([destination, posixpath.basename(spelling(source))]) if into_folder else destination
        )
        Use(use.machine, use.place, "", [source, target]).behave("move" if use.name == "mv" else "copy")
    return True


BEHAVIOURS: dict[str, CommandBehaviour] = {
    "cat": _cat,
    "search": _search,
    "filter": _filter,
    "delete": _delete,
    "list": _list,
    "copy": _copy,
}
