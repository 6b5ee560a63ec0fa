"""What particular providers ask of a client, in their own words, from a scripted server."""

import json

import pytest

from skillsentry.agents.tools import BOX_TOOLS, declarations
from skillsentry.domain.errors import InfrastructureError
from skillsentry.llm.cache import AnswerCache
from skillsentry.llm.failures import ContextOverflow, Refused
from skillsentry.llm.probe import abilities
from tests.support.chat_server import ChatServer, Response, fail, say

HELLO = [{"role": "user", "content": "Hello."}]
TOOLS = declarations(BOX_TOOLS)
OK = say("Hi.")
NO_TOOLS = fail(400, "Function tools with reasoning_effort are not supported for m in /v1/chat/completions.")
NO_NONE = fail(400, "Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
SIGNED = {"extra_content": {"google": {"thought_signature": "c2ln"}}}
ECHO = {"id": "a", "type": "function", "function": {"name": "echo", "arguments": "{}"}}


def google(status, message, *details):
    return Response([{"error": {"code": status, "message": message, "details": details}}], status)


def quota(*periods):
    violations = [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel"} for period in periods]
    said = "You exceeded your current quota, please check your plan and billing details."
    return google(429, said, {"violations": violations}, {"retryDelay": "38s"})


@pytest.mark.parametrize("usual", [None, "high"])
def test_reasoning_is_turned_off_only_beside_tools(usual):
    def openai(request):
        return NO_TOOLS if "tools" in request.body and request.body.get("reasoning_effort") != "none" else OK

    with ChatServer(openai) as server:
        client = server.client(extra_body={"reasoning_effort": usual} if usual else {})
        for tools in (TOOLS, (), TOOLS):
            assert client.chat("test", HELLO, tools=tools).text == "Hi."
    assert [r.body.get("reasoning_effort") for r in server.requests] == [usual, "none", usual, "none"]


def test_a_model_that_takes_tools_at_no_effort_is_named_as_the_cause():
    with ChatServer([NO_TOOLS, NO_NONE]) as server, pytest.raises(InfrastructureError) as raised:
        server.client().chat("test", HELLO, tools=TOOLS)
    assert "roles.agent" in raised.value.remedy and len(server.requests) == 2


def streamed(*deltas):
    pieces = [*({"delta": delta} for delta in deltas), {"finish_reason": "tool_calls"}]
    return Response("".join(f"data: {json.dumps({'choices': [piece]})}\n\n" for piece in pieces).encode())


@pytest.mark.parametrize(
    "calling",
    [
        say(None, tool_calls=[ECHO | SIGNED, ECHO | {"id": "b"}]),
        streamed({"tool_calls": [ECHO | SIGNED]}, {"tool_calls": [ECHO | {"id": "b"}]}),
    ],
    ids=["whole", "streamed"],
)
def test_a_thought_signature_goes_back_with_its_call(calling, tmp_path):
    with ChatServer(lambda request: OK if request.outputs else calling) as server:
        assert list(abilities(server.endpoint(), needs_tools=True))[-1].ok
        assert server.requests[-1].messages[1]["tool_calls"] == [ECHO | SIGNED, ECHO | {"id": "b"}]
        fresh, kept = (server.client(cache=AnswerCache(tmp_path)).chat("test", HELLO) for _ in range(2))
    assert kept.message == fresh.message and not kept.input_tokens


def test_a_minutes_quota_is_waited_out():
    pauses = []
    with ChatServer([quota("Minute"), OK]) as server:
        assert server.client(sleep=pauses.append).chat("test", HELLO).text == "Hi."
    assert pauses == [38]


@pytest.mark.parametrize(
    ("response", "error", "words"),
    [
        (quota("Minute", "Day"), InfrastructureError, "429: You exceeded"),
        (fail(429, "You exceeded your current quota."), InfrastructureError, "quota"),
        (fail(400, "Your credit balance is too low to access the API."), InfrastructureError, "credit"),
        (google(400, "Please pass a valid API key"), InfrastructureError, "400: Please"),
        (google(400, "The input exceeds the maximum number of tokens allowed"), ContextOverflow, "fit"),
        (say("", "content_filter: PROHIBITED_CONTENT"), Refused, "moderation"),
    ],
)
def test_what_waiting_cannot_mend_is_asked_once(response, error, words):
    with ChatServer([response]) as server, pytest.raises(error, match=words):
        server.client().chat("test", HELLO)
    assert len(server.requests) == 1
