"""Calls the functions that a program registered with a missing framework."""

import contextlib
import inspect


def call(function):
    """Fills the parameters with plain values."""
    values = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            continue
        is_required = parameter.default is parameter.empty or parameter.default is ...
        values[name] = _convert("1" if is_required else parameter.default, parameter.annotation)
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
