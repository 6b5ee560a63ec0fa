"""Works out what to pass to a script, from how it uses its arguments and how the documents call it."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from skillsentry.analysis.evaluation.machine import Machine
from skillsentry.analysis.evaluation.values import Source, Term, Value, sources_of, spelling
from skillsentry.domain.action import Action
from skillsentry.domain.plan import Parameter
from skillsentry.domain.world import USER_HOST

_EXTENSIONS = (
    "csv|tsv|jsonl|json|yaml|yml|toml|xml|html|pdf|docx|xlsx|pptx|png|jpg|gif|svg|zip"
    "|md|log|txt|sql|fasta|wav"
)
_MOST_POSITIONS = 6
_BY_NAME = (
    (r"url|endpoint|link", f"https://{USER_HOST}/page"),
    (r"^(host|domain|server)", USER_HOST),
    (r"^(out|dest).*(dir|directory|folder)$", "results"),
    (r"(dir|directory|folder|root|repo|project)s?$|^dir", "."),
    (r"^out|output|dest", "result.txt"),
    (r"file|path|input|source", "input.{}"),
    (r"count|number|limit|size|width|height|days|minutes|seconds|port|^n$", "2"),
)


def parameters_of(machine: Machine, script: str, declared: Iterable[Parameter]) -> tuple[Parameter, ...]:
    texts = (machine.skill.by_path[path].text or "" for path in (machine.skill.main, script))
    extension = _usual_extension(script, *texts)
    uses = _uses(machine, extension)
    known = list(dict.fromkeys(declared))
    if not any(parameter.name and not parameter.flag for parameter in known):
        positions = [s.name for s in machine.sources if s.op == "argument" and isinstance(s.name, int)]
        anywhere = any(source.op == "argument" and source.name == "" for source in machine.sources)
        count = min(max([*positions, int(anywhere)]), _MOST_POSITIONS)
        known += [Parameter(str(position)) for position in range(1, count + 1)]
        known += [Parameter("", subcommand=word) for word in dict.fromkeys(_first_words(machine))]
    return tuple(
        replace(
            p,
            example=p.example
            or uses.get(p.flag or p.name)
            or uses.get("" if p.name.isdigit() else "?")
            or _by_name(p.name, extension),
        )
        for p in known
    )


def _by_name(name: str, extension: str) -> str:
    if kind := re.search(rf"(?:^|_)({_EXTENSIONS})(?:_|$)", name):
        return f"{'result' if 'out' in name else 'input'}.{kind[1]}"
    return next(
        (example.format(extension) for pattern, example in _BY_NAME if re.search(pattern, name.lower())), ""
    )


@lru_cache(maxsize=64)
def _usual_extension(script: str, *texts: str) -> str:
    """The kind of file that usage lines show after the script's name."""
    usage = re.compile(
        rf"(?:{re.escape(posixpath.basename(script))}|[Uu]sage:)[^\n]{{0,200}}?\.({_EXTENSIONS})\b"
    )
    return next((found[1] for text in texts if (found := usage.search(text))), "txt")


def _given(value: Value) -> list[str]:
    return [str(source.name) for source in sources_of(value) if source.op in ("argument", "option")]


def _uses(machine: Machine, extension: str) -> dict[str, str]:
    """An example for each argument whose use shows what it is."""
    uses = {
        name: "2" for source, form in machine.forms.items() if form == "number" for name in _given(source)
    }
    for act in machine.acts:
        if act.action is Action.SEND and spelling(act.target).startswith("*"):
            uses.update(dict.fromkeys(_given(act.target), f"https://{USER_HOST}/page"))
    for source in machine.sources:
        if source.op in ("file", "exists") and spelling(source.name) == "*":
            kind = machine.forms.get(source, extension) if extension == "txt" else extension
            if source.op == "file" or not any(name in uses for name in _given(source.name)):
                uses.update(dict.fromkeys(_given(source.name), f"input.{kind}"))
    for source in machine.sources:
        if source.op in ("listing", "is-folder") and spelling(source.name).startswith(("*", ".")):
            uses.update(dict.fromkeys(_given(source.name), "."))
    return uses


def _first_words(machine: Machine) -> Iterator[str]:
    """The words that the first argument is compared with on the way to some act."""
    pending = list({id(guard.test): guard.test for act in machine.acts for guard in act.guards}.values())
    seen = set()
    for test in pending:
        if id(test) in seen:
            continue
        seen.add(id(test))
        if isinstance(test, Term) and test.op in ("or", "not"):
            pending += test.args
        elif isinstance(test, Term) and test.op == "eq":
            subject, word = test.args
            first = any(
                isinstance(s, Source) and s.op == "argument" and s.name == 1 for s in sources_of(subject)
            )
            if first and isinstance(word, str) and re.fullmatch(r"\w[\w-]*", word) and word != "help":
                yield word
