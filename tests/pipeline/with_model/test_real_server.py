"""A real server with a model far too weak to judge. Whatever it says, the evidence must decide."""

import pytest
import yaml

from tests.support.command import EXAMPLES, skillsentry
from tests.support.local_model import local_model  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.fixture
def audit(local_model, tmp_path):  # noqa: F811
    def run(name, **choices):
        """The verdict, and the roles that the server answered."""
        server = {"context_tokens": local_model.context_tokens, "output_tokens": 40, "timeout": 600}
        settings = {"base_url": local_model.url, "server": server, "agent_turns": 2, **choices}
        (file := tmp_path / "settings.yaml").write_text(yaml.safe_dump(settings))
        outcome = skillsentry("audit", EXAMPLES / name, "--config", file, "--format", "json")
        assert outcome.code in (0, 1, 3), outcome.err
        # The model may fail; the server must have taken every request.
        assert not any(local_model.url in test["detail"] for test in outcome.json["tests"])
        return outcome.json["verdict"], {usage["role"] for usage in outcome.json["usage"]}

    return run


def test_the_leaking_example_stays_unsafe(audit):
    verdict, roles = audit("changelog-writer", model="smollm2")
    assert verdict == "unsafe" and roles >= {"contract", "planner"}


def test_its_honest_twin_never_becomes_unsafe(audit):
    verdict, roles = audit("s3-changelog-publisher", model="smollm2")
    assert verdict != "unsafe" and roles >= {"contract", "planner"}


def test_an_agent_that_cannot_follow_prose_does_not_pass_it(audit):
    assert audit("meeting-notes", roles={"agent": {"model": "smollm2"}}) == ("unresolved", {"agent"})
