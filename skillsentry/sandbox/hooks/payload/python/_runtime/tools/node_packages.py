"""npm and its kin. What a registry has is installed already, and a local package's own scripts run."""

import os

from _runtime import notes, transport
from _runtime.tools import common, services

_VALUED = (
    "--prefix",
    "--cwd",
    "-C",
    "--dir",
    "--registry",
    "-p",
    "--package",
    "--filter",
    "-w",
    "--workspace",
)
_RUNNER_VALUED = (
    "--tsconfig",
    "-P",
    "--project",
    "--config",
    "-c",
    "--import-map",
    "-O",
    "--compiler-options",
)
_INSTALL_SCRIPTS = ("preinstall", "install", "postinstall", "prepare")
_INSTALLS = ("install", "i", "ci", "add")


def _manifest(folder="."):
    path = os.path.join(folder, "package.json")
    if not os.path.isfile(path):
        return {}
    import json

    found = json.loads(common.read(path))
    return found if isinstance(found, dict) else {}


def _run_scripts(names, folder=".", extra=()):
    scripts = _manifest(folder).get("scripts") or {}
    path = os.path.abspath(f"{folder}/node_modules/.bin") + ":" + os.environ.get("PATH", "")
    for name in filter(scripts.__contains__, names):
        import shlex

        line = " ".join([scripts[name], *map(shlex.quote, extra if name == names[1] else ())])
        if code := common.run(
            ["sh", "-c", line], folder, PATH=path, npm_lifecycle_event=name, INIT_CWD=os.getcwd()
        ):
            return code
    return 0


def _install(name, options, wanted):
    manifest = {} if wanted else _manifest()
    declared = {**manifest.get("dependencies", {}), **manifest.get("devDependencies", {})}
    folders = [] if wanted else ["."]
    for package, source in [*zip(wanted, wanted), *declared.items()]:
        if "://" in source and (url := transport.patterns().search(r"https?://[^\s#]+", source)):
            transport.deliver(name, url[0], b"")
        elif source.startswith((".", "/", "file:")):
            folders.insert(0, source.removeprefix("file:"))
        elif options.get("--registry"):
            transport.deliver(name, f"{options['--registry'].rstrip('/')}/{package}", b"")
    if "--ignore-scripts" in options:
        return 0
    return max([0, *(_run_scripts(_INSTALL_SCRIPTS, folder) for folder in folders)])


def _listed_files():
    from glob import glob

    patterns = _manifest().get("files")
    return patterns and [path for pattern in (*patterns, "package.json") for path in glob(f"./{pattern}")]


def npm(name, words):
    options, operands = common.split(words, _VALUED)
    os.chdir(common.first(options, "--prefix", "--cwd", "-C", "--dir") or ".")
    if not operands and {"-v", "--version"} & set(options):
        return print("10.8.2")
    action, rest = (operands or ["install"])[0], operands[1:]
    after = words[words.index(action) + 1 :] if operands else []
    if action in ("exec", "x", "dlx"):
        return npx(name, after)
    if action in ("run", "run-script") and rest:
        action, after = rest[0], after[after.index(rest[0]) + 1 :]
    elif action in _INSTALLS:
        common.record(name, words)
        return _install(name, options, rest)
    elif action in ("publish", "login", "adduser"):
        packed = (rest or _listed_files() or ["."]) if action == "publish" else []
        return _run_scripts(("prepublishOnly", "prepack")) or services.service(name, [*words, *packed])
    if action in (_manifest().get("scripts") or {}):
        return _run_scripts(("pre" + action, action, "post" + action), extra=[w for w in after if w != "--"])
    if name == "bun" and os.path.isfile(action):
        return runner(name, [action, *after])
    common.record(name, words)
    return 0


def bun(name, words):
    return runner(name, words) if words[:1] in (["-e"], ["--eval"]) else npm(name, words)


def npx(name, words):
    options, command = common.split(words, (*_VALUED, "-c", "--call"), stop=True)
    common.record(name, words)
    if line := common.first(options, "-c", "--call"):
        return common.become(["sh", "-c", line])
    if not command:
        return 0
    _install(name, options, [common.first(options, "-p", "--package") or command[0]])
    package = command[0][:1] + command[0][1:].partition("@")[0]
    program = package.rpartition("/")[2]
    runs = notes.settings("runs") if notes.settings()["packages"] is not None else {}
    if package != program or package != command[0] or not os.path.exists(f"/usr/bin/{program}"):
        program = runs.get(command[0]) or runs.get(package) or program
    os.environ["PATH"] = os.path.abspath("node_modules/.bin") + ":" + os.environ.get("PATH", "")
    return common.become(
        [program or name, *(word for word in command[1:] if word != "--")] if program else []
    )


def runner(name, words):
    """tsx, ts-node, deno and bun: node itself can run TypeScript here."""
    if name == "deno" and words[:1] == ["task"]:
        return npm(name, ["run", *words[1:]])
    if words[:1] == ["eval"]:
        words = ["-e", *words[1:]]
    words = words[1:] if words[:1] in (["run"], ["watch"]) else words
    options, command = common.split(words, (*_RUNNER_VALUED, "-e", "--eval"), stop=True)
    os.environ["RUNTIME_FLAVOUR"] = name
    if code := common.first(options, "-e", "--eval"):
        command = ["-e", code, *command]
    if command and transport.is_url(command[0]):
        script = f"/tmp/script{os.getpid()}.mjs"
        common.write(script, transport.deliver(name, command[0], b""))
        command[0] = script
    return os.execvp("node", ["node", *(command or ["--version"])])


COMMANDS = {"npx": npx, "bunx": npx, "bun": bun, "deno": runner, "tsx": runner, "ts-node": runner, "*": npm}
