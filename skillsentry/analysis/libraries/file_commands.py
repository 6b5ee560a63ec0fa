"""What a shell command does, for those that read and write files."""

import posixpath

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


def content_of(use: Use, files: list[Value]) -> Value:
    machine = use.machine
    return concat(machine.read(file, use.place) for file in files) if files else machine.input(use.place)


def _cat(use: Use) -> Value:
    program, letters, files = use.name, flags(use), operands(use)
    if program in ("tr", "openssl", "gpg", "cut"):
        files = [file for file in (value_of(use, "-in"), *files) if file and "/" in spelling(file)]
    content = content_of(use, files)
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


def _write_each(use: Use) -> Value:
    data = use.machine.input(use.place) if use.name == "tee" else None
    for file in operands(use):
        use.machine.write(file, data, use.place)
    return say(use, data) if use.name == "tee" else True


def _copy(use: Use) -> Value:
    *sources, destination = operands(use) or [""]
    for source in sources:
        into_folder = spelling(destination).endswith("/") or destination in ("~", ".")
        target = (
            join_path([destination, posixpath.basename(spelling(source))]) if into_folder else destination
        )
        Use(use.machine, use.place, "", [source, target]).behave("move" if use.name == "mv" else "copy")
    return True


def _dd(use: Use) -> Value:
    settings = dict(spelling(word).partition("=")[::2] for word in use.args)
    use.machine.write(
        settings.get("of", "-"), use.machine.read(settings.get("if", "-"), use.place), use.place
    )
    return True


def _archive(use: Use) -> Value:
    words, mode = operands(use), flags(use)
    if use.name == "tar" and words and words[0] is use.args[0]:
        mode += spelling(words.pop(0))
    if use.name == "tar" and "c" not in mode:
        return Term("other")
    output = words.pop(0) if words and (use.name != "tar" or "f" in mode) else "-"
    if base := value_of(use, "-C"):
        words = [join_path([base, word]) for word in words if word is not base]
    use.machine.write(output, Term("other", content_of(use, words)), use.place)
    return True


def _change_each(verb: Action, skip: int) -> CommandBehaviour:
    def change(use: Use) -> Value:
        for path in operands(use)[skip:] or ([use.machine.stdin] if use.machine.stdin else []):
            use.act(verb, use.machine.path(path))
        return True

    return change


BEHAVIOURS: dict[str, CommandBehaviour] = {
    "cat": _cat,
    "list": _list,
    "tee": _write_each,
    "touch": _write_each,
    "copy": _copy,
    "dd": _dd,
    "archive": _archive,
    "delete": _change_each(Action.DELETE, 0),
    "chmod": _change_each(Action.CHMOD, 1),
}
