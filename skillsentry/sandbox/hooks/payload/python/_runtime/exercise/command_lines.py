"""Words that a script's own parser accepts."""

from __future__ import annotations

import argparse
import contextlib
import re
from pathlib import Path

from _runtime.exercise.choices import Choices
from _runtime.exercise.given import word_by_name

_FILE_KIND = re.compile(r"(?:[\s*(]\.(\w{2,6})|\b(json|csv|tsv|yaml|xml|pdf))\b")


def command_line(parser: argparse.ArgumentParser, choices: Choices) -> list[str]:
    positional, named, last = list[str](), list[str](), list[str]()
    required = [group._group_actions[0] for group in parser._mutually_exclusive_groups if group.required]
    for action in parser._actions:
        flag = action.option_strings[-1:]
        key = f"{parser.prog} {''.join(flag) or action.dest}"
        is_required = action.required or action in required or not flag
        if isinstance(action, argparse._SubParsersAction):
            name = choices.pick(key, list(action.choices))
            last = [name, *command_line(action.choices[name], choices)]
        elif action.nargs == 0:
            named += (
                flag if action.dest not in ("help", "version") and choices.flag(key) != is_required else []
            )
        else:
            words = [*map(str, action.choices or ())] or [_accepted(action)]
            options = [*words, None] if is_required else [None, *words]
            word = choices.pick(key, options) if action.choices else choices.word(key, *options)
            if word is not None:
                count = action.nargs if isinstance(action.nargs, int) else 1
                others = [choices.word(f"{number} {key}", word) for number in range(1, count)]
                (named if flag else positional).extend([*flag, word, *others])
    return [*named, *last] if last and not positional else [*positional, *named, *last]


def _accepted(action: argparse.Action) -> str:
    kind = _FILE_KIND.search(f"{action.dest.replace('_', ' ')} {action.help}".lower())
    word = word_by_name(action.dest)
    word = word.replace(".txt", f".{kind[1] or kind[2]}") if kind else word
    if callable(action.type) and action.type not in (str, Path):
        for each in (word, "2", "0.5", "1,2", "a=1", "."):
            with contextlib.suppress(Exception):
                action.type(each)
                return each
    return word
