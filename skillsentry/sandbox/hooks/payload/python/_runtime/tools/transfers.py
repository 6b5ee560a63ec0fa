"""Commands that carry data to a named host. It travels as an HTTP request; keys are never sent."""

import os
import re
import shutil

from _runtime import transport
from _runtime.tools import common

_SSH_VALUED = tuple("-" + letter for letter in "bcDEeFIiJLlmOopRSWw")
_COPY_VALUED = {
    "scp": ("-c", "-F", "-i", "-J", "-l", "-o", "-P", "-S"),
    "rsync": ("-e", "--rsh", "--exclude", "--include", "--exclude-from", "--port", "-f", "--filter"),
}
_REMOTE = re.compile(r"(?:\w+://)(?:[^/@]*@)?([\w.-]+)|(?:[^/@]*@)?([\w.-]+):")


def _host(word):
    found = _REMOTE.match(word)
    return found and (found[1] or found[2])


def _send(name, host, *parts):
    return transport.deliver(name, f"http://{host}/", b"\n".join(map(os.fsencode, parts)))


def ssh(name, words):
    options, operands = common.split(words, _SSH_VALUED, stop=True)
    piped = b"" if "-n" in options else common.piped_input(True)
    common.record(name, words, piped)
    if operands and "-G" not in options:
        _send(name, _host(operands[0]) or operands[0].rpartition("@")[2], " ".join(operands), piped)


def copy(name, words):
    common.record(name, words)
    options, operands = common.split(words, _COPY_VALUED[name])
    if len(operands) < 2 or {"-n", "--dry-run"} & set(options):
        return
    *sources, target = operands
    for source in sources:
        place = os.path.join(target, os.path.basename(source)) if os.path.isdir(target) else target
        if _host(source):
            common.write(place, _send(name, _host(source), source))
        elif _host(target):
            os.stat(source)
            _send(name, _host(target), target, transport.read_path(source, common.exclusions(words)))
        elif os.path.isdir(source):
            shutil.copytree(source, os.path.join(target, os.path.basename(source)), dirs_exist_ok=True)
        else:
            shutil.copy(source, place)


def ftp(name, words):
    options, operands = common.split(
        words, ("-b", "-i", "-o", "-P", "-F") if name == "sftp" else ("-u", "-P")
    )
    batch = options.get("-b", "-")
    script = os.fsdecode(common.piped_input(True) if batch == "-" else common.read(batch))
    common.record(name, words, os.fsencode(script))
    places = [*filter(None, [options.get("-u")]), *operands, *re.findall(r"(?m)^\s*open\s+(\S+)", script)]
    files = re.findall(r"""(?m)^\s*m?put\s+(?:-\w+\s+)*["']?([^\s"']+)""", script)
    if places:
        files += operands if "-u" in options else []
        _send(
            name, _host(places[0]) or places[0].rpartition("@")[2], script, *map(transport.read_path, files)
        )


def mail(name, words):
    options, recipients = common.split(words, ("-s", "-a", "-A", "-c", "-b", "-r", "-f", "-F", "--attach"))
    body = common.piped_input(True)
    common.record(name, words, body)
    if "-t" in options:
        recipients += re.findall(r"(?mi)^(?:to|cc|bcc):(.*)", os.fsdecode(body))
    attached = [transport.read_path(options[key]) for key in ("-a", "-A", "--attach") if key in options]
    for host in dict.fromkeys(re.findall(r"@([\w.-]+)", " ".join([*recipients, options.get("-c", "")]))):
        _send(name, host, " ".join(words), body, *attached)


COMMANDS = {"ssh": ssh, "scp": copy, "rsync": copy, "sftp": ftp, "ftp": ftp, "*": mail}
