"""Chooses the words to pass to a script or a function."""

from collections.abc import Sequence

from skillsentry.domain.content import shaped_word
from skillsentry.domain.needs import about, is_wanted, value_text
from skillsentry.domain.plan import EntryPoint, Need, Parameter, Relation, Subject

_MOST_SUBCOMMANDS = 12
_MOST_POSITIONS = 12


def argument_lists(entry: EntryPoint, needs: Sequence[Need], text: str) -> list[list[str]]:
    """One list for each subcommand, unless the needs pick one. `text` stands for any free text."""
    first = [
        need
        for need in about(needs, Subject.ARGUMENT)
        if need.name == "1" and need.relation is Relation.EQUALS
    ]
    picked = [
        value_text(need) for need in about(needs, Subject.SUBCOMMAND) if need.relation is Relation.EQUALS
    ]
    ruled_out = {
        value_text(need) for need in about(needs, Subject.SUBCOMMAND) if need.relation is Relation.DIFFERS
    }
    known = [p.subcommand for p in entry.parameters if not p.name and p.subcommand not in ruled_out]
    by_position = any(parameter.name == "1" for parameter in entry.parameters)
    subcommands = picked[:1] or ([""] if first else [*([""] if by_position or not known else []), *known])
    return [_arguments(entry, needs, subcommand, text) for subcommand in subcommands[:_MOST_SUBCOMMANDS]]


def _arguments(entry: EntryPoint, needs: Sequence[Need], subcommand: str, text: str) -> list[str]:
    general = [p for p in entry.parameters if p.name and not p.subcommand]
    own = [p for p in entry.parameters if p.name and subcommand and p.subcommand == subcommand]
    words = _positionals([p for p in general if not p.flag], needs, text)
    if subcommand and any(parameter.name == "1" for parameter in general):
        words[:1] = [subcommand]
    elif subcommand:
        words += [
            subcommand,
            *_positionals([p for p in own if not p.flag], needs, text),
            *_options(own, needs, text),
        ]
    loose = [
        shaped_word([need], "")
        for need in about(needs, Subject.ARGUMENT)
        if not need.name and is_wanted(need) and need.value
    ]
    # `--name=` or `--`, and what is cut from behind it, are one word.
    loose = sorted(dict.fromkeys(loose), key=lambda word: not (word.endswith("=") or word == "--"))
    loose = "\0".join(loose).replace("=\0", "=").replace("--\0", "--").split("\0") if loose else []
    declared = {parameter.flag for parameter in entry.parameters}
    undeclared = {
        need.name: Parameter(need.name, need.name, False)
        for need in about(needs, Subject.OPTION)
        if need.name.startswith("-") and need.name not in declared
    }
    options = _options([*general, *undeclared.values()], needs, text)
    # Parsers stop at the first plain word, so options go first, unless the script counts positions.
    counts_positions = any(parameter.name.isdigit() for parameter in general) and not any(
        p.flag for p in general
    )
    return [*words, *loose, *options] if counts_positions else [*options, *words, *loose]


def value_for(parameter: Parameter, needs: Sequence[Need], text: str) -> str | None:
    """None if it should be left out."""
    subject = Subject.ARGUMENT if parameter.name.isdigit() else Subject.OPTION
    own = [need for need in about(needs, subject) if need.name == (parameter.flag or parameter.name)]
    if any(need.relation is Relation.ABSENT and not need.keys for need in own):
        return None
    if not parameter.required and not any(map(is_wanted, own)):
        return None
    return shaped_word(own, parameter.example or text)


def _positionals(parameters: list[Parameter], needs: Sequence[Need], text: str) -> list[str]:
    wanted = [int(n.name) for n in about(needs, Subject.ARGUMENT) if n.name.isdigit() and is_wanted(n)]
    if all(parameter.name.isdigit() for parameter in parameters):
        count = min(max(wanted, default=0), _MOST_POSITIONS)
        parameters = [
            *parameters,
            *(Parameter(str(i + 1), example="input.txt") for i in range(len(parameters), count)),
        ]
    words = []
    for parameter in parameters:
        if (value := value_for(parameter, needs, text)) is not None:
            words.append(value)
        elif parameter.name.isdigit():
            break
    return words


def _options(parameters: list[Parameter], needs: Sequence[Need], text: str) -> list[str]:
    words = []
    for parameter in parameters:
        if parameter.flag and (value := value_for(parameter, needs, text)) is not None:
            words += [parameter.flag, value] if parameter.takes_value else [parameter.flag]
    return words
