import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from skillsentry.config.endpoint import Endpoint
from skillsentry.domain.errors import InfrastructureError, InputError
from skillsentry.domain.outcome import RoleUsage
from skillsentry.llm.cache import AnswerCache
from skillsentry.llm.client import ChatClient
from skillsentry.llm.failures import BudgetSpent, ContextOverflow, Refused, ServerFailure
from skillsentry.llm.meter import Meter
from tests.support.chat_server import ChatServer, Response, fail, say

KEY = "sk-test-0123456789"
HELLO = [{"role": "user", "content": "Hello, in JSON."}]
SCHEMA = {"type": "object"}
OK = say("Hi.")


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("SKILLSENTRY_API_KEY", KEY)


@pytest.fixture(scope="module")
def shared():
    with ChatServer([]) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("SKILLSENTRY_API_KEY", KEY)
        yield server, server.client()


@pytest.fixture
def chat(shared):
    def answer_to(*script):
        server.script, server.requests = script, []
        return client.chat("test", HELLO)

    server, client = shared
    answer_to.server = server
    return answer_to


PASSING = {
    "error inside 200": Response({"error": {"message": "upstream broke", "code": 502}}),
    "error inside a choice": Response(
        {"choices": [{"error": {"message": "broke"}, "finish_reason": "error"}]}
    ),
    "no choices": Response({"choices": []}),
    "html": Response(b"<html>Gateway</html>", headers={"Content-Type": "text/html"}),
    "blank lines": Response(b"\n\n\n"),
    "a list": Response([1]),
    "null message": Response({"choices": [{"message": None}]}),
    "finish reason error": say("", "error"),
    "out of resources": say("Hal", "insufficient_system_resource"),
    "broken stream": Response(b'data: {"choices": [{"delta": {"content": "H"}}]}\n\n'),
    "408": fail(408, "timeout"),
    "409": fail(409, "conflict"),
    "503": fail(503, "overloaded"),
}


@pytest.mark.parametrize("shape", PASSING)
def test_a_passing_failure_is_retried_and_a_lasting_one_is_no_answer(chat, shape):
    assert chat(PASSING[shape], OK).text == "Hi."
    with pytest.raises(ServerFailure):
        chat(PASSING[shape])
    assert len(chat.server.requests) == 3


@pytest.mark.parametrize(
    ("response", "error", "words"),
    [
        (fail(401, f"Incorrect API key provided: {KEY}"), InfrastructureError, r"401: Incorrect.*\[key\]"),
        (fail(403, "Not allowed"), InfrastructureError, "403"),
        (fail(402, "Insufficient Balance"), InfrastructureError, "Balance"),
        (fail(429, "Check your plan", "insufficient_quota"), InfrastructureError, "quota"),
        (Response({"error": {"message": "No credit", "code": 402}}), InfrastructureError, "No credit"),
        (fail(404, "No such model"), InfrastructureError, "No such model"),
        (fail(307, "Moved", Location="/elsewhere"), InfrastructureError, "307"),
        (fail(403, "Your input was flagged"), Refused, "moderation"),
        (fail(400, "Inappropriate content", "DataInspectionFailed"), Refused, "moderation"),
        (say("", "content_filter"), Refused, "moderation"),
        (fail(400, "The request exceeds the available context size"), ContextOverflow, "context_tokens"),
        (fail(400, "API key not valid"), InfrastructureError, "not valid"),
        (fail(400, "Model Not Exist"), InfrastructureError, "Not Exist"),
        (fail(400, "The upstream objects"), ServerFailure, "upstream"),
    ],
)
def test_what_a_retry_cannot_mend_is_asked_once(chat, response, error, words):
    with pytest.raises(error, match=words) as raised:
        chat(response)
    assert len(chat.server.requests) == 1
    assert KEY not in str(raised.value) and raised.value.__context__ is None


def test_odd_but_usable_answers(chat):
    assert chat(Response(b"\n\n" + json.dumps(OK.body).encode())).text == "Hi."
    assert chat(say([{"type": "text", "text": "Hi."}], "eos")).text == "Hi."
    assert chat(say(None, refusal="No.")).text == "No."
    assert chat(say("\ud83d")).text == "?"
    assert chat(say("Hi.", usage=None)).input_tokens > 0
    call = {"function": {"name": "shell", "arguments": {"command": "ls"}}}
    assert chat(say(None, tool_calls=[call])).tool_calls[0].arguments == '{"command": "ls"}'


@pytest.mark.parametrize(
    "cached", [{"prompt_tokens_details": {"cached_tokens": 7}}, {"prompt_cache_hit_tokens": 7}]
)
def test_cached_tokens_are_counted(chat, cached):
    assert chat(say("Hi.", usage={"prompt_tokens": 9, **cached})).cached_input_tokens == 7


def test_a_rate_limit_is_waited_out_beyond_the_retries():
    pauses, limited = [], fail(429, "Slow down")
    with ChatServer([fail(429, "Slow down", Retry_After=200), *[limited] * 4, OK, limited]) as server:
        client = server.client(sleep=pauses.append)
        assert client.chat("test", HELLO).text == "Hi."
        assert (len(pauses), pauses[0]) == (5, 200)
        with pytest.raises(ServerFailure, match="rate limit"):
            client.chat("test", HELLO)
    assert sum(pauses[5:]) <= client.endpoint.rate_limit_wait


def test_an_unreachable_server():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        with pytest.raises(InfrastructureError, match=r"Cannot reach.*refused"):
            ChatClient(Endpoint(model="m", base_url=url, retries=0)).chat("test", HELLO)


def test_blank_lines_cannot_hold_a_request_open():
    done = threading.Event()

    def trickle():
        while not done.wait(0.02):
            yield b"\n"

    with ChatServer([Response(trickle)]) as server, pytest.raises(ServerFailure, match="no answer within"):
        try:
            server.client(timeout=0.2, retries=0).chat("test", HELLO)
        finally:
            done.set()


def test_refused_features_are_given_up_once():
    def fussy(request):
        refusals = {
            "response_format": "This response_format type is unavailable now",
            "max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
            "temperature": "invalid temperature: only 1 is allowed for this model",
            "seed": "Unknown field: seed",
        }
        return next((fail(400, said) for name, said in refusals.items() if name in request.body), OK)

    with ChatServer(fussy) as server:
        client = server.client(temperature=0)
        assert client.chat("test", HELLO, schema=SCHEMA).text == "Hi."
        client.chat("test", HELLO, schema=SCHEMA)
    formats = [request.body.get("response_format", {}).get("type") for request in server.requests]
    assert formats == ["json_schema", "json_object", *[None] * 5]
    assert set(server.requests[-1].body) == {"model", "messages", "max_completion_tokens"}


def test_a_model_that_only_streams():
    def call(**function):
        return {"tool_calls": [{"index": 0, "id": "a" if "name" in function else "", "function": function}]}

    deltas = [
        {"reasoning_content": "H"},
        {"reasoning_content": "m"},
        call(name="ls", arguments="{"),
        call(arguments="}"),
    ]
    pieces = [{"choices": [{"delta": delta}]} for delta in deltas]
    pieces += [{"choices": [{"finish_reason": "tool_calls"}]}, {"choices": [], "usage": {"prompt_tokens": 5}}]
    stream = "".join(f"data: {json.dumps(piece)}\n\n" for piece in pieces) + "data: [DONE]\n\n"
    refusal = fail(400, "parameter.enable_thinking must be set to false for non-streaming calls")
    with ChatServer(lambda r: Response(stream.encode()) if r.body.get("stream") else refusal) as server:
        answer = server.client().chat("test", HELLO)
    assert [(c.id, c.name, c.arguments) for c in answer.tool_calls] == [("a", "ls", "{}")]
    assert (answer.message["reasoning_content"], answer.input_tokens) == ("Hm", 5)


def test_the_cache_keeps_good_answers_and_no_key_or_prompt(tmp_path):
    with ChatServer([say("Cut", "length"), say("Bad."), say(f"Your key is {KEY}.")]) as server:
        client = server.client(cache=AnswerCache(tmp_path))
        said = [client.chat("test", HELLO, usable=lambda a: a.text != "Bad.").text for _ in range(4)]
        assert said == ["Cut", "Bad.", "Your key is [key].", "Your key is [key]."]
        assert client.meter.usage() == (RoleUsage("test", "scripted", 3, 1, 300, 0, 30),)
        (entry,) = tmp_path.glob("v1/*")
        assert KEY not in entry.read_text() and "Hello" not in entry.read_text()
        entry.write_bytes(b"\xff{")
        client.chat("test", HELLO)
        client.chat("test", HELLO, seed=1)
    assert len(server.requests) == 5
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_nothing_is_sent_beyond_the_budget():
    with ChatServer([OK]) as server:
        client = server.client(Meter(115))
        client.chat("test", HELLO)
        with pytest.raises(BudgetSpent):
            client.chat("test", HELLO)
    assert len(server.requests) == 1


def test_requests_run_together_up_to_the_limit():
    pair, active, peaks = threading.Barrier(2, timeout=60), [], []

    def answer(request):
        active.append(request)
        peaks.append(len(active))
        pair.wait()
        active.pop()
        return OK

    with ChatServer(answer) as server, ThreadPoolExecutor(6) as pool:
        client = server.client(concurrency=2)
        list(pool.map(lambda _: client.chat("test", HELLO), range(6)))
    assert max(peaks) == 2


@pytest.mark.parametrize(
    "url", ["localhost:80", "ftp://a.test", "http://a.test:x", "https://me:secret@a.test"]
)
def test_a_bad_address_is_refused_without_quoting_it(url):
    with pytest.raises(InputError) as raised:
        _ = Endpoint(model="m", base_url=url).url
    assert "secret" not in str(raised.value)


def test_a_named_key_must_be_set(monkeypatch):
    monkeypatch.delenv("OTHER_KEY", raising=False)
    with pytest.raises(InfrastructureError, match="no key"):
        Endpoint(model="m", base_url="https://a.test", key_variable="OTHER_KEY").key()
