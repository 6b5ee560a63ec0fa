"""The real chat server that `.ci/local-model.sh COMMAND` starts. A slow test imports the fixture."""

import os

import pytest

from skillsentry.config.endpoint import Endpoint


@pytest.fixture(scope="session")
def local_model():
    """An Endpoint. The server reads about 100 tokens a second, and answers one request at a time."""
    url = os.environ.get("LOCAL_MODEL_URL")
    if not url:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("needs a real chat server: run the tests under .ci/local-model.sh")
    return Endpoint(model="smollm2", base_url=url, context_tokens=8192, output_tokens=128, timeout=300)
