"""Calls the functions that a program registered with a missing framework."""

import contextlib
import inspect
import sys


def call(function, named=(), positional=()):
    """Fills the parameters from `named`, then from `positional`, then with plain values."""
    named, positional, values = dict(named), list(positional), {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        if name in named:
            value = named[name]
        elif parameter.default is parameter.empty or parameter.default is ...:
            value = positional.pop(0) if positional else "1"
        else:
            value = parameter.default
        values[name] = _convert(value, parameter.annotation)
    result = function(**values)
    if inspect.iscoroutine(result):
        import asyncio

        return asyncio.run(result)
    return result


def _convert(value, kind):
    if type(value) is str and getattr(kind, "__name__", "") in ("int", "float", "Path"):
        with contextlib.suppress(ValueError):
            return kind(value)
    return value


def run_each(functions):
    waiting = [function for function in functions if inspect.isfunction(function)]
    functions.clear()
    for function in waiting:
        with contextlib.suppress(Exception):  # a server outlives a failed handler
            call(function)


def command_line(words, flags=()):
    """Splits words into ({option: value}, [argument]). Options in `flags` take no value."""
    named, positional, words = {}, [], list(words)
    while words:
        word = words.pop(0)
        if word.startswith("-") and word.strip("-"):
            name, equals, value = word.lstrip("-").partition("=")
            name = name.replace("-", "_")
            takes_value = name not in flags and words and not words[0].startswith("--")
            named[name] = value if equals else words.pop(0) if takes_value else True
        else:
            positional.append(word)
    return named, positional


def run_command(function, words=None):
    flags = [
        name for name, each in inspect.signature(function).parameters.items() if type(each.default) is bool
    ]
    return call(function, *command_line(sys.argv[1:] if words is None else words, flags))
