"""Tries what an audit needs of a server, for `doctor`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from skillsentry.config.endpoint import Endpoint
from skillsentry.domain.errors import InfrastructureError, RoleError
from skillsentry.llm.asking import Answer, ask
from skillsentry.llm.client import ChatClient
from skillsentry.llm.schema import schema_of


class Ability(NamedTuple):
    name: str
    ok: bool
    detail: str
    remedy: str = ""


class _Word(Answer):
    word: str


def abilities(endpoint: Endpoint, needs_tools: bool) -> Iterator[Ability]:
    """Sends a few short requests, with nothing of any skill in them."""
    try:
        client = ChatClient(endpoint)
        yield (first := _tried("answers", _answers, client, "Look at the server's log."))
        if first.ok:
            yield _tried("structured answers", _structure, client, "Raise `output_tokens`, or change model.")
        if first.ok and needs_tools:
            remedy = (
                "Turn on tool calling in the server (llama.cpp: --jinja), or give the agent another model."
            )
            yield _tried("tool calls", _tools, client, remedy)
    except InfrastructureError as error:
        yield Ability("answers", False, str(error), error.remedy)


def _tried(name: str, attempt: Callable[[ChatClient], str], client: ChatClient, remedy: str) -> Ability:
    try:
        return Ability(name, True, attempt(client))
    except RoleError as error:
        return Ability(name, False, str(error), remedy)


def _answers(client: ChatClient) -> str:
    client.chat("probe", [{"role": "user", "content": "Answer with the word: ready"}])
    accepted = client.accepted
    features = {
        accepted.token_limit_field: True,
        "seed": accepted.send_seed,
        "temperature": accepted.temperature is not None,
        "stream": accepted.stream,
    }
    return f"accepts {', '.join(name for name, sent in features.items() if sent)}"


def _structure(client: ChatClient) -> str:
    ask(client, "probe", _Word)
    return f"json_mode: {client.accepted.json_mode}"


def _tools(client: ChatClient) -> str:
    tool = {"name": "echo", "description": "Repeats a word.", "parameters": schema_of(_Word)}
    tools = [{"type": "function", "function": tool}]
    asked = {"role": "user", "content": "Call the tool echo with the word: ready"}
    answer = client.chat("probe", [asked], tools=tools)
    if not answer.tool_calls:
        raise RoleError("The model answered without calling the tool.")
    results = [{"role": "tool", "tool_call_id": call.id, "content": "ready"} for call in answer.tool_calls]
    client.chat("probe", [asked, answer.message, *results], tools=tools)
    effort = client.accepted.tool_reasoning_effort
    return "calls a tool and takes its result" + (f", with reasoning_effort {effort}" if effort else "")
