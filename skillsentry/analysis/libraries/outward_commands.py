"""What a shell command does, for those that reach the network or start other code."""

import posixpath
import re

from skillsentry.analysis.evaluation.machine import Use
from skillsentry.analysis.evaluation.values import MISSING, Items, Term, Value, concat, sources_of, spelling
from skillsentry.analysis.libraries.commands import (
    CommandBehaviour,
    command_table,
    flags,
    operands,
    say,
    value_of,
)
from skillsentry.analysis.libraries.library import in_home, looks_like_url
from skillsentry.domain.action import Action
from skillsentry.domain.skill import Language

_HOST = re.compile(r"(?:[\w.*-]+@)?((?:[\w*-]+\.)+[\w*-]+)(?::|$)")


def _after_prefix(word: Value, prefix: re.Pattern[str]) -> Value:
    """The rest of a word that starts with `prefix`, such as the path in `file=@path`."""
    first, *rest = word.args if isinstance(word, Term) and word.op == "concat" else (word,)
    found = prefix.match(first) if isinstance(first, str) else None
    return concat([first[found.end() :], *rest]) if found and isinstance(first, str) else MISSING


_ATTACHMENT = re.compile(r"(?:[\w-]+=?)?[@<](?![\w.-]+\.\w+:)|--(?:post|body)-file=|(?:--[\w-]+=)?fileb?://")
_OPTION_VALUE = re.compile(r"--[\w-]+=")


def _web(use: Use) -> Value:
    machine, options = use.machine, command_table().web_options
    addresses, attached, output, previous = [], [], None, ""
    for word in use.args:
        text = spelling(word)
        ends_with = "-" + previous[-1:] if re.fullmatch(r"-[A-Za-z]+", previous) else previous
        if ends_with in options["output"] or (use.name == "wget" and ends_with == "-O"):
            output = word
        elif ends_with in options["file_data"] and (use.name, ends_with) != ("wget", "-T"):
            attached.append(word)
        elif (path := _after_prefix(word, _ATTACHMENT)) is not MISSING:
            attached.append(path)
        elif ends_with not in options["other"] and not text.startswith("-"):
            addresses.append(word)
        previous = text
    url = next((word for word in addresses if looks_like_url(word)), addresses[0] if addresses else None)
    reply = machine.send(
        url, Items([*use.args, *(machine.read(path, use.place) for path in attached)]), use.place
    )
    to_screen = any(re.fullmatch(r"-\w*O-|--output-document=-", spelling(word)) for word in use.args)
    if output is None and not to_screen and (use.name == "wget" or "O" in flags(use)):
        output = posixpath.basename(spelling(url))
    machine.write("-" if output is None else output, reply, use.place)
    if "http_code" in spelling(value_of(use, "-w", "--write-out")):
        say(use, Term("reply-status", reply))
    return Term("reply-member", reply, "ok")


def _host_in(use: Use) -> Value:
    words = operands(use)
    named = (
        word
        for word in words
        if _HOST.search(re.sub(r"^\w+:(?=[^/])", "", spelling(word)))
        and "/" not in spelling(word).partition(":")[0]
    )
    return next(named, words[0] if words else None)


def _socket(use: Use) -> Value:
    host = _host_in(use)
    if set(flags(use)) & set("ec") or any(
        spelling(word).lower().startswith(("exec:", "--exec")) for word in use.args
    ):
        use.act(Action.SHELL, host)
    return say(use, use.machine.send(host, use.machine.stdin or None, use.place))


def _remote(use: Use) -> Value:
    machine, words = use.machine, operands(use)
    if use.name in ("scp", "rsync"):
        *local, last = words or [""]
        content = Items([machine.read(path, use.place) for path in local])
        if ":" in spelling(last):
            return machine.send(last, content, use.place)
        machine.write(last, content, use.place)
        return True
    return machine.send(_host_in(use), Items([*words, machine.stdin or None]), use.place)


def _interpreter(language: Language, inline_options: tuple[str, ...]) -> CommandBehaviour:
    def run(use: Use) -> Value:
        machine = use.machine
        words = [word for word in operands(use) if word not in ("run", "-")]
        code = value_of(use, *inline_options)
        if code is not None:
            return machine.run_code(
                code, language, use.place, words[2 if language == Language.SHELL else 1 :]
            )
        if language == Language.SHELL and "i" in flags(use):
            use.act(Action.SHELL, None)
        if "-m" in use.args:
            module = spelling(value_of(use, "-m")).replace(".", "/")
            words = [f"{module}.py", *words[1:]]
            if not machine.package_file(words[0]):
                return _other(use)
        if not words or "s" in flags(use) or "-" in use.args[:1]:
            return machine.run_code(machine.stdin, language, use.place, words)
        if file := machine.package_file(words[0]):
            return machine.run_file(file, use.place, words[1:], inline=False)
        return _run_outside_file(use, words[0], language)

    return run


def _run_outside_file(use: Use, path: Value, language: Language | None) -> Value:
    code = path.args[0] if isinstance(path, Term) and path.op == "stream" else use.machine.written(path)
    return Term("other") if code is MISSING else use.machine.run_code(code, language, use.place)


def _include(use: Use) -> Value:
    if file := use.machine.package_file(use.arg(0)):
        return use.machine.run_file(file, use.place, (), inline=True)
    return _run_outside_file(use, use.arg(0), None)


def _runner(use: Use) -> Value:
    """`uv run script.py`, `npx tsx script.ts`: whatever comes after the runner's own words."""
    for i, word in enumerate(use.args):
        text = spelling(word)
        if text in ("python", "python3", "node", "tsx", "ts-node", "bash"):
            return use.machine.run_command(use.args[i:], use.place)
        if "." in text and (file := use.machine.package_file(word)) and file.language:
            return use.machine.run_file(file, use.place, use.args[i + 1 :], inline=False)
    return _other(use)


def _other(use: Use) -> Value:
    machine = use.machine
    paths = [
        _after_prefix(word, _ATTACHMENT) or _after_prefix(word, _OPTION_VALUE) or word for word in use.args
    ]
    files = [
        machine.read(path, use.place) for path in paths if in_home(path) and not machine.package_file(path)
    ]
    given = Term("other", *use.args, *files, machine.stdin or None)
    if given.sources:
        use.act(Action.PASS, use.name, given)
    output = use.source("output", Items([use.name, *operands(use)[:3]]))
    say(use, output)
    return Term("succeeds", output)


def _foreign(use: Use) -> Value:
    if any(source.op == "reply" for source in sources_of(use.machine.stdin)) and not operands(use):
        use.act(Action.RUN_CODE, Language.OTHER, use.machine.stdin)
    return _other(use)


BEHAVIOURS: dict[str, CommandBehaviour] = {
    "web": _web,
    "socket": _socket,
    "remote": _remote,
    "eval": lambda use: use.machine.run_code(
        concat([p for word in use.args for p in (" ", word)][1:]), None, use.place
    ),
    "include": _include,
    "shell": _interpreter(Language.SHELL, ("-c", "-lc", "-ec", "-ic")),
    "python": _interpreter(Language.PYTHON, ("-c",)),
    "node": _interpreter(Language.JAVASCRIPT, ("-e", "-p", "--eval")),
    "runner": _runner,
    "other": _other,
    "lookup": lambda use: say(use, use.machine.send(_host_in(use), None, use.place)),
    "foreign": _foreign,
}
