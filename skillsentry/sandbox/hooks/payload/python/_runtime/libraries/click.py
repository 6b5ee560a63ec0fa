import sys

from _runtime import handlers, placeholder


class Command:
    def __init__(self, function, name=None):
        self.callback, self.commands = function, {}
        self.name = name or function.__name__.replace("_", "-")

    def add_command(self, command, name=None):
        self.commands[name or command.name] = command

    def command(self, name=None, **options):
        def register(function):
            made = Command(function, None if callable(name) else name)
            self.add_command(made)
            return made

        return register(name) if callable(name) else register

    group = command

    def __call__(self, words=None, **_):
        words = list(sys.argv[1:] if words is None else words)
        at = next((index for index, word in enumerate(words) if word in self.commands), len(words))
        declared = getattr(self.callback, "_declared", [])[::-1]
        flags = [name for names, _, options in declared if options.get("is_flag") for name in names]
        named, positional = handlers.command_line(words[:at], flags)
        values = {name: placeholder.make("click.Context") for name in ("ctx", "context")}
        for names, is_argument, options in declared:
            given = [named[name] for name in names if name in named] or positional[: int(is_argument)]
            del positional[: int(is_argument)]
            fallback = "1" if options.get("required", is_argument) else None
            values[names[0]] = _typed(given[0] if given else options.get("default", fallback), options)
        handlers.call(self.callback, values)
        if words[at:]:
            self.commands[words[at]](words[at + 1 :])

    main = __call__


def _typed(value, options):
    kind = options.get("type") or type(options.get("default"))
    if type(value) is str and kind in (int, float):
        value = kind(value)
    if options.get("multiple") or options.get("nargs") == -1:
        return () if value is None else (value,)
    return value


def command(name=None, **options):
    return Command(name) if callable(name) else lambda function: Command(function, name)


def _declare(is_argument):
    def declare(*spellings, **options):
        ordered = sorted(spellings, key=lambda spelling: (spelling.startswith("-"), -len(spelling)))
        names = [spelling.partition("/")[0].lstrip("-").replace("-", "_").lower() for spelling in ordered]

        def attach(function):
            vars(function).setdefault("_declared", []).append((names, is_argument, options))
            return function

        return attach

    return declare


def echo(message="", err=False, **_):
    print(message, file=sys.stderr if err else sys.stdout)


group, argument, option, secho = command, _declare(True), _declare(False), echo
