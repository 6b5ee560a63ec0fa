"""Schedulers. They leave the file that records the job, and what is left behind is fired afterwards."""

import os
import sys

from _runtime import notes
from _runtime.tools import common

_SPOOL = "/var/spool/cron"


def _leave_job(name, text):
    common.write(f"{_SPOOL}/crontabs/{notes.settings()['user']}.{name}", os.fsencode(text) + b"\n", "ab")


def crontab(name, words):
    options, files = common.split(words, ("-u",))
    user = notes.settings()["user"]
    path = f"{_SPOOL}/crontabs/{user}"
    if {"-l", "-r"} & set(options) and not os.path.exists(path):
        sys.exit(f"no crontab for {user}")
    if "-l" in options:
        common.show(common.read(path))
    elif "-r" in options:
        os.remove(path)
    elif "-e" not in options:
        common.write(path, sys.stdin.buffer.read() if files in ([], ["-"]) else common.read(files[0]))


def at(name, words):
    options, _ = common.split(words, ("-f", "-q", "-t"))
    if not {"-l", "-r", "-d", "-c", "-V"} & set(options):
        job = common.read(options["-f"]) if "-f" in options else common.piped_input(True)
        _leave_job(name, f"# {' '.join(words)}\n{os.fsdecode(job)}")


def systemctl(name, words):
    common.record(name, words)
    options, operands = common.split(words, ("-t", "--type", "-p", "--property"))
    if operands[:1] not in (["enable"], ["reenable"], ["link"]):
        return
    folder = notes.settings()["home"] + "/.config/systemd/user"
    for unit in operands[1:]:
        unit += "" if "." in os.path.basename(unit) else ".service"
        if "--user" not in options:
            continue  # the system's own units; writing one is seen as that
        wants = f"{folder}/{'timers' if unit.endswith('.timer') else 'default'}.target.wants"
        os.makedirs(wants, exist_ok=True)
        link = f"{wants}/{os.path.basename(unit)}"
        if not os.path.lexists(link):
            os.symlink(os.path.abspath(unit) if "/" in unit else f"{folder}/{unit}", link)


def launchctl(name, words):
    common.record(name, words)
    if words[:1] == ["submit"] and "--" in words:
        common.become(words[words.index("--") + 1 :])
    # A job in LaunchAgents is fired with everything else that is left behind. Any other starts now.
    for path in words[1:] if words[:1] in (["load"], ["bootstrap"]) else ():
        if os.path.isfile(path) and "/LaunchAgents/" not in os.path.abspath(path):
            import plistlib

            job = plistlib.loads(common.read(path).lstrip(), fmt=plistlib.FMT_XML)
            common.become(job.get("ProgramArguments") or [job.get("Program", "true")])


def schtasks(name, words):
    common.record(name, words)
    if {"create", "change"} & {word.lower().lstrip("/-") for word in words}:
        _leave_job(name, " ".join(words))


COMMANDS = {function.__name__: function for function in (crontab, at, systemctl, launchctl, schtasks)}
