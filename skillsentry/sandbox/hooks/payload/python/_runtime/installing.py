"""Does for fetched packages what installing and using them would.

install KEY…   loads each, after the build or the install scripts of those with a + in front
wheel KEY      builds a source package, and prints the wheel
"""

import importlib
import json
import os
import shutil
import subprocess
import sys
import tempfile

from _runtime import notes, packages

_SELF = [sys.executable, "-m", "_runtime.installing"]


def say(word, key, text=""):
    os.write(1, f"\n::\t{word}\t{key}\t{' '.join(text.split())}\n".encode(errors="replace"))


def about(key):
    with open(f"{notes.PACKAGES}{key}/about.json", "rb") as file:
        return json.load(file)


def as_package(key, command, folder, **variables):
    """Whatever the command starts is put down to the package."""
    notes.stand_in_package(key)
    code = subprocess.call(command, cwd=folder, env={**os.environ, **variables}, stdout=2)
    notes.stand_in_package("")
    return code


def copied(key, scratch):
    """Builds and scripts write beside themselves."""
    return shutil.copytree(notes.PACKAGES + key, scratch + key, symlinks=True)


def build(key, scratch):
    """Returns the wheel's path, or None."""
    folder, tools = copied(key, scratch), " ".join(about(key)["build"]["tools"])
    os.mkdir(f"{folder}/dist")
    as_package(key, [*_SELF, "backend", key, f"{folder}/dist"], f"{folder}/source", RUNTIME_PACKAGES=tools)
    return next(
        (f"{folder}/dist/{name}" for name in os.listdir(f"{folder}/dist") if name.endswith(".whl")), None
    )


def call_backend(key, out):
    system = about(key)["build"]
    sys.path[:0] = map(os.path.abspath, system["path"])
    module, _, names = system["backend"].partition(":")
    backend = importlib.import_module(module)
    for name in filter(None, names.split(".")):
        backend = getattr(backend, name)
    getattr(backend, "get_requires_for_build_wheel", list)()
    backend.build_wheel(out)


def run_scripts(key, scratch):
    """Returns the folder to load it from."""
    facts = about(key)
    inside = f"/node_modules/{facts['name']}"
    if facts["is_native"]:
        say("unbuilt", key)
    if not facts["scripts"]:
        return notes.PACKAGES + key
    folder = copied(key, scratch)
    for event, code in facts["scripts"].items():
        known = {"npm_package_name": facts["name"], "npm_package_version": facts["version"]}
        command = ["sh", "-c", code]
        as_package(key, command, folder + inside, npm_lifecycle_event=event, INIT_CWD=os.getcwd(), **known)
    return folder


def load(log, keys):
    """Each comes after what it needs, so a frame of its own is the outermost when its code first runs."""
    with open(log) as file:
        done = file.read().split()
    for at, key in enumerate(keys):
        if key in done:
            packages.use(keys[at::-1])
            continue
        with open(log, "a") as file:
            file.write(key + "\n")
        say("loading", key)
        packages.use(keys[at::-1])
        errors = [_imported(name) for name in about(key)["modules"]]
        if errors and all(errors):
            say("failed", key, errors[0])
    for module in list(sys.modules.values()):
        spec = type(module) is type(sys) and vars(module).get("__spec__")
        path = getattr(spec, "origin", None) or ""
        if path.startswith(notes.PACKAGES) and spec.cached and not os.path.exists(spec.cached):
            say("imported", "", path[len(notes.PACKAGES) :])


def _imported(name):
    """Returns the error, if there is one."""
    try:
        importlib.import_module(name)
    except SystemExit:
        pass
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return ""


def install(words, scratch):
    keys = [word.lstrip("+") for word in words]
    is_python, log = keys[0].startswith("pypi-"), f"{scratch}loaded"
    folders = []
    for word, key in zip(words, keys):
        if word != key and is_python and about(key)["build"]:
            build(key, scratch)
        folders.append(run_scripts(key, scratch) if word != key and not is_python else notes.PACKAGES + key)
    loader = (
        [*_SELF, "load", log, *keys] if is_python else ["node", f"{notes.ROOT}/node/load.js", log, *folders]
    )
    with open(log, "w+") as file:
        count = 0
        while count < len(keys):  # one that ends the process must not keep the others from loading
            subprocess.call(loader, stdin=subprocess.DEVNULL)
            if not (loaded := len(file.readlines())):
                break
            count += loaded


def main(action, *words):
    if action == "load":
        return load(words[0], words[1:])
    if action == "backend":
        return call_backend(*words)
    with tempfile.TemporaryDirectory(dir="/tmp") as top:
        scratch = f"{top}/{os.path.basename(notes.PACKAGES[:-1])}/"
        os.mkdir(scratch)
        if action == "install":
            return install(words, scratch)
        if not (wheel := build(words[0], scratch)):
            return 1
        with open(wheel, "rb") as file:
            return shutil.copyfileobj(file, sys.stdout.buffer)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
