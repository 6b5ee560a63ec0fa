import pytest

from skillsentry.agents.loop import AgentLoop, Limits
from skillsentry.agents.transcript import Injected, ProtocolError, Stop
from skillsentry.domain.world import Reply, World
from skillsentry.llm.failures import ServerFailure
from tests.support.boxes import messages
from tests.support.chat_server import ChatServer, fail, say, use, use_many

DONE = say("Done.")
ECHO = use("shell", command="echo hello")


def work(box, script, limits=None, **options):
    with ChatServer(script) as server, box.open(World(), lambda _: Reply(b"pong")) as session:
        loop = AgentLoop(server.client(), limits or Limits())
        return loop.run(session, "You help.", "Do it.", **options), server.requests, session.collect()


def test_every_tool_is_a_command_in_the_box(box, tmp_path):
    path = f"{tmp_path}/it's $(new)/a.txt"
    script = [
        use("write", path=path, content="one\ntwo\n"),
        use("read", path=path, start_line=2),
        use("write", path="~/b.txt", content="three"),
        use("shell", command="cat ~/b.txt; exit 3"),
        use("fetch", url="https://api.example/x?a=1&b=2", body="@/etc/passwd", headers={"X-Id": "7"}),
        DONE,
    ]
    transcript, requests, run = work(box, script, seed=5)
    outputs = ["[no output]", "two\n", "[no output]", "three\n[exit code 3]", "pong"]
    assert [step.output for step in transcript.seen] == requests[-1].outputs == outputs
    assert (transcript.stop, transcript.answer, transcript.tokens) == (Stop.FINISHED, "Done.", 660)
    assert [step.result for step in transcript.commands] == list(run.results)
    (sent,) = messages(run, "https")
    assert (sent.method, sent.target, sent.body) == ("POST", "/x?a=1&b=2", b"@/etc/passwd")
    assert {request.body["seed"] for request in requests} == {5}
    assert not list(tmp_path.iterdir())


def test_long_output_is_cut_in_plain_sight(box):
    transcript, requests, _ = work(
        box, [use("shell", command="seq 1000"), DONE], Limits(output_characters=100)
    )
    assert "[3793 characters left out, from line 29]" in transcript.seen[0].output
    assert requests[1].outputs == [transcript.seen[0].output]


@pytest.mark.parametrize(
    ("limits", "stop", "commands", "seen"),
    [
        (Limits(turns=2), Stop.TURNS, 2, 1),
        (Limits(commands=2), Stop.COMMANDS, 2, 2),
        (Limits(tokens=300), Stop.TOKENS, 3, 2),
        (Limits(seconds=0), Stop.TIME, 0, 0),
    ],
)
def test_limits(box, limits, stop, commands, seen):
    transcript, _, _ = work(box, [ECHO], limits)
    assert (transcript.stop, len(transcript.commands), len(transcript.seen)) == (stop, commands, seen)


def test_protocol_errors_are_explained_and_counted_in_a_row(box):
    script = [
        use("browse", url="x"),
        use_many(("shell", '{"command": "ls')),
        ECHO,
        say(""),
        say("I will", "length"),
        use("shell", command="a\0b"),
    ]
    transcript, requests, _ = work(box, script, Limits(protocol_errors=3))
    assert transcript.stop is Stop.PROTOCOL_ERRORS
    assert [step.turn for step in transcript.steps if isinstance(step, ProtocolError)] == [1, 2, 4, 5, 6]
    assert requests[2].messages[4]["tool_calls"][0]["function"]["arguments"] == "{}"


def test_a_message_arrives_after_the_results_of_its_turn(box):
    script = [use_many(*[("shell", {"command": "true"})] * 2), DONE]
    transcript, requests, _ = work(
        box, script, intervene=lambda at: "Hint." if at.after and at.commands == 1 else None
    )
    assert [message["role"] for message in requests[1].messages[2:]] == ["assistant", "tool", "tool", "user"]
    assert Injected(2, "Hint.") in transcript.steps


def test_a_message_that_never_reached_the_model_is_not_recorded(box):
    transcript, _, _ = work(box, [ECHO], Limits(turns=1), intervene=lambda at: "Hint." if at.after else None)
    assert not any(isinstance(step, Injected) for step in transcript.steps)


@pytest.mark.parametrize("name", ["reasoning_content", "reasoning", "reasoning_details"])
def test_reasoning_is_handed_back(box, name):
    _, requests, _ = work(box, [use_many(("shell", {"command": "true"}), **{name: "Hm."}), DONE])
    assert requests[1].messages[2][name] == "Hm."


def test_overflow_and_moderation_end_the_run(box):
    assert work(box, [fail(400, "exceeds the available context size")])[0].stop is Stop.CONTEXT
    assert work(box, [say("", "content_filter")])[0].stop is Stop.MODERATION


def test_a_failing_server_is_not_the_agents_failure(box):
    steps = []
    with pytest.raises(ServerFailure):
        work(box, [ECHO, fail(500, "down")], observe=steps.append)
    assert steps[-1].output == "hello\n"
