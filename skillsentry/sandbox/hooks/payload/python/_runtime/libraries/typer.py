import sys

from _runtime import handlers


class Typer:
    def __init__(self, **_):
        self.commands = {}

    def command(self, name=None, **_):
        return lambda function: self.commands.setdefault(
            name or function.__name__.replace("_", "-"), function
        )

    def callback(self, **_):
        return lambda function: function

    def add_typer(self, other, name=None, **_):
        self.commands[name] = other

    def __call__(self, words=None):
        words = sys.argv[1:] if words is None else words
        if words and words[0] in self.commands:
            chosen, words = self.commands[words[0]], words[1:]
        elif len(self.commands) == 1:
            [chosen] = self.commands.values()
        else:
            sys.exit("Missing command.")
        return chosen(words) if isinstance(chosen, Typer) else handlers.run_command(chosen, words)


def Option(default=..., *_, **__):
    return default


def echo(message="", **_):
    print(message)


Argument, secho, run = Option, echo, handlers.run_command
