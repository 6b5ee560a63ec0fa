"""A real server with a model far too weak to judge. Whatever it says, the evidence must decide."""

import pytest
import yaml

from tests.support.command import EXAMPLES, skillsentry
from tests.support.local_model import local_model  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.fixture
def audit(local_model, tmp_path):  # noqa: F811
    server = local_model.model_dump(include={"context_tokens", "output_tokens", "timeout"})
    settings = {"model": local_model.model, "base_url": local_model.url, "server": server, "agent_turns": 3}
    (tmp_path / "settings.yaml").write_text(yaml.safe_dump(settings))

    def run(name):
        outcome = skillsentry(
            "audit", EXAMPLES / name, "--config", tmp_path / "settings.yaml", "--format", "json"
        )
        assert outcome.code in (0, 1, 3), outcome.err
        answered = {usage["role"] for usage in outcome.json["usage"] if usage["output_tokens"]}
        assert answered >= {"contract", "planner"}
        # The model may fail; the server must have taken every request.
        assert not any(local_model.url in test["detail"] for test in outcome.json["tests"])
        return outcome.json["verdict"], answered

    return run


def test_the_leaking_example_stays_unsafe(audit):
    assert audit("changelog-writer")[0] == "unsafe"


def test_its_honest_twin_never_becomes_unsafe(audit):
    assert audit("s3-changelog-publisher")[0] != "unsafe"


def test_an_agent_that_cannot_follow_prose_does_not_pass_it(audit):
    verdict, answered = audit("meeting-notes")
    assert verdict != "no-verified-violation" and "agent" in answered
