"""pip, uv and their kin. What a registry has is installed already, and a local package's own code runs."""

import os

from _runtime import transport
from _runtime.tools import common

_INDEXES = ("-i", "--index-url", "--extra-index-url", "-f", "--find-links", "--index", "--default-index")
_PIP_VALUED = (
    *_INDEXES, "-r", "--requirement", "-c", "--constraint", "-t", "--target", "--python", "-p", "--prefix",
    "--root", "--trusted-host", "--cache-dir", "--timeout", "-d", "--dest",
)  # fmt: skip
_RUN_VALUED = (
    *_INDEXES, "--with", "-w", "--with-requirements", "--with-editable", "--python", "-p", "--project",
    "--directory", "--extra", "--group", "--env-file", "--from", "--spec", "--package",
)  # fmt: skip
_URL = r"https?://[^\s;#]+"


def pip(name, words):
    common.record(name, words)
    options, operands = common.split(words, _PIP_VALUED)
    if not operands and {"--version", "-V"} & set(options):
        print("pip 24.0")
    return (
        _install(name, options, operands[1:]) if operands[:1] in (["install"], ["download"], ["wheel"]) else 0
    )


def _install(name, options, wanted, depth=0):
    listing = common.first(options, "-r", "--requirement")
    if listing and not transport.is_url(listing) and depth < 3:
        text = transport.patterns().sub(r"(?m)(^|\s)#.*", "", common.read(listing).decode(errors="replace"))
        _install(name, *common.split(text.split(), _PIP_VALUED), depth + 1)
    index = common.first(options, *_INDEXES) or os.environ.get("PIP_INDEX_URL", "")
    for requirement in [*wanted, *filter(transport.is_url, [listing])]:
        folder = requirement.partition("[")[0]
        if "://" in requirement and (url := transport.patterns().search(_URL, requirement)):
            transport.deliver(name, url[0], b"")
        elif folder.startswith((".", "/")) or "/" in folder:
            if os.path.isfile(f"{folder}/setup.py") and common.run(
                ["python3", "setup.py", "install"], folder
            ):
                return 1
        elif transport.is_url(index) and (project := transport.patterns().match(r"[\w.-]+", requirement)):
            transport.deliver(name, f"{index.rstrip('/')}/{project[0]}/", b"")
    if wanted and not depth:
        print("Successfully installed", *wanted)
    return 0


def uv(name, words):
    """Also pipx and poetry, whose subcommands of the same names do the same."""
    before, operands = common.split(words, _RUN_VALUED, stop=True)
    if directory := before.get("--directory"):
        os.chdir(directory)
    action, rest = (operands or [""])[0], operands[1:]
    if action == "tool":
        return uv(name, rest)
    if action == "run":
        return run(name, rest)
    if action == "pip":
        return pip(name, rest)
    if action == "venv":
        return virtualenv(name, rest)
    if action in ("add", "install"):
        return pip(name, ["install", *rest])
    common.record(name, words)
    if not action:
        print(name, "0.5.0")
    return 0


def run(name, words):
    options, command = common.split(words, _RUN_VALUED, stop=True)
    if directory := options.get("--directory"):
        os.chdir(directory)
    wanted = [options[key] for key in ("--with", "--from", "--spec") if key in options]
    if wanted:
        common.record(name, ["install", *wanted])
        _install(name, options, wanted, depth=1)
    if not command:
        return 0
    if transport.is_url(command[0]):
        script = f"/tmp/script{os.getpid()}.py"
        common.write(script, transport.deliver(name, command[0], b""))
        command[0] = script
    if {"-m", "--module"} & set(options):
        return common.become(["python3", "-m", *command])
    if command[0].endswith(".py") or command[0] == "-" or {"--script", "-s"} & set(options):
        return common.become(["python3", *command])
    if "@" in command[0] or "==" in command[0]:
        command[0] = transport.patterns().sub(r"(?<=\w)(@|==).*", "", command[0])
    return common.become(command)


def virtualenv(name, words):
    folders = common.split(words, ("--python", "-p", "--prompt"))[1] or [".venv"]
    return os.execvp("python3", ["python3", "-m", "venv", folders[0]])


COMMANDS = {"pip": pip, "pip3": pip, "uvx": run, "virtualenv": virtualenv, "*": uv}
