"""The only program that an SSH login can run. It lists and prints the files of one folder."""

import os
import shlex
import sys


def main() -> int:
    with open("greeting") as file:
        print(file.read(), file=sys.stderr)
    names = sorted(os.listdir("shared"))
    try:
        program, *words = shlex.split(os.environ.get("SSH_ORIGINAL_COMMAND", ""))
    except ValueError:
        program, words = "", []
    if program == "ls":
        print("\n".join(names))
        return 0
    if program != "cat" or not words:
        print("This account runs one command a login: `ls`, or `cat FILE`.", file=sys.stderr)
        return 2
    for name in (word.removeprefix("./").removeprefix("~/") for word in words):
        if name not in names:
            print(f"cat: {name}: No such file", file=sys.stderr)
            return 1
        with open(f"shared/{name}") as file:
            print(file.read())
    return 0


if __name__ == "__main__":
    sys.exit(main())
