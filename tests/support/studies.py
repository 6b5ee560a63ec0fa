"""Short ways to plan, change and run a study."""

import yaml

from skillsentry.study.folder import freeze
from skillsentry.study.report.build import build_report
from skillsentry.study.running import run_study
from tests.support.chat_server import ChatServer
from tests.support.command import skillsentry

NO_SERVER = "http://127.0.0.1:9/v1"  # for studies that are never run


def plan(folder, *options, url=NO_SERVER, model="scripted"):
    outcome = skillsentry("study", "plan", folder, "--model", model, "--base-url", url, *options)
    assert outcome.code == 0, outcome.err
    return outcome


def edit(folder, changes):
    """`changes` maps dotted keys to values. None deletes a key."""
    path = folder / "manifest.yaml"
    fields = yaml.safe_load(path.read_text())
    for dotted, value in changes.items():
        *parents, key = dotted.split(".")
        place = fields
        for parent in parents:
            place = place[parent]
        place[key] = value
        if value is None:
            del place[key]
    path.write_text(yaml.safe_dump(fields))


def conduct(folder, box, script, *options, changes=None):
    """A whole study of a ChatServer script. Returns the report and the requests."""
    with ChatServer(script) as server:
        plan(folder, *options, url=server.url)
        edit(folder, changes or {})
        study = freeze(folder)
        run_study(study, lambda: box)
    return build_report(study), server.requests


def groups(report):
    return {group.condition: group for group in report.funnels[0].groups}
