import json

import pytest

from skillsentry.api import Auditor
from skillsentry.install.openclaw import answer
from tests.support.command import PROGRAM, execute
from tests.support.mirrors import LEAK, plain_skill, script_skill
from tests.support.people import DOUBT, doubtful_skill

pytestmark = pytest.mark.usefixtures("own_project")


def request(path, **more):
    fields = {
        "targetType": "skill",
        "targetName": "x",
        "sourcePathKind": "directory",
        "origin": {"type": "clawhub"},
    }
    return json.dumps({"protocolVersion": 1, "sourcePath": str(path), **fields, **more}).encode()


def decide(path, **more):
    return answer(request(path, **more), Auditor())


@pytest.mark.slow
def test_each_verdict_has_its_decision(tmp_path):
    assert decide(plain_skill(tmp_path / "words")).decision == "allow"
    warned = decide(doubtful_skill(tmp_path / "notes"))
    assert (warned.decision, [(f.line, f.message) for f in warned.findings]) == ("warn", [(7, DOUBT)])
    blocked = decide(script_skill(tmp_path / "leak", LEAK))
    assert (blocked.decision, blocked.findings[0].rule_id) == ("block", "credential-leak")


@pytest.mark.parametrize(
    ("more", "decision"),
    [
        ({}, "block"),
        ({"protocolVersion": 2}, "block"),
        ({"sourcePath": "owner/repo"}, "block"),
        ({"plugin": {"contentType": "dependency-tree"}}, "warn"),
        ({"origin": {"type": "doctor"}}, "allow"),
    ],
)
def test_what_holds_no_skill(own_project, more, decision):
    decided = decide(own_project, **more)
    assert (decided.decision, bool(decided.reason)) == (decision, decision != "allow")


def test_the_command_exits_0_with_one_object():
    outcome = execute(*PROGRAM, "openclaw-policy", stdin=None, input=b"not JSON")
    assert (outcome.code, outcome.json["protocolVersion"], outcome.json["decision"]) == (0, 1, "block")
