"""A model works on a task with tools that act only inside the box."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, ValidationError

from skillsentry.agents.tools import BOX_TOOLS, Tool, declarations, shown
from skillsentry.agents.transcript import Injected, ProtocolError, Ran, Said, Step, Stop, Transcript
from skillsentry.domain.box import Session
from skillsentry.domain.trace import Call
from skillsentry.llm.client import ChatClient
from skillsentry.llm.failures import ContextOverflow, Refused
from skillsentry.llm.schema import problem_with
from skillsentry.llm.wire import ChatMessage, Completion, ToolCall

_LONGEST_COMMAND = 100_000  # bytes; the kernel refuses an argument that is much longer


@dataclass(frozen=True)
class Limits:
    """A request's time, output tokens and retries are the endpoint's."""

    turns: int = 120
    commands: int = 90
    protocol_errors: int = 12  # in a row
    seconds: float = 3600.0
    tokens: int | None = None  # input and output, over the whole run
    command_seconds: float = 30.0
    output_characters: int = 8000  # of one command, as shown to the model


@dataclass(frozen=True)
class Moment:
    """Just before a turn's request, or just after a command."""

    turn: int
    commands: int  # completed so far
    after: Ran | None = None  # None before a turn


@dataclass(frozen=True)
class AgentLoop:
    client: ChatClient
    limits: Limits = Limits()
    tools: Sequence[type[Tool]] = BOX_TOOLS
    role: str = "agent"
    prepare: Callable[[Call], Call] = lambda call: call  # adjusts every command before it runs
    is_final: Callable[[str], bool] = bool  # any other answer without a tool call is a protocol error

    def run(
        self,
        session: Session,
        system: str,
        task: str,
        seed: int = 0,
        intervene: Callable[[Moment], str | None] = lambda moment: None,
        observe: Callable[[Step], None] = lambda step: None,
    ) -> Transcript:
        """What `intervene` returns goes to the model as a user message, with the next request.

        A failure that is not the agent's is raised: InfrastructureError, ServerFailure or BudgetSpent.
        `observe` gets each step as it happens, so the record outlasts such a failure.
        """
        return _Conversation(self, session, seed, intervene, observe).hold(system, task)


@dataclass
class _Conversation:
    loop: AgentLoop
    session: Session
    seed: int
    intervene: Callable[[Moment], str | None]
    observe: Callable[[Step], None]

    def __post_init__(self) -> None:
        self._started = time.monotonic()
        self._messages: list[ChatMessage] = []
        self._steps: list[Step] = []
        self._waiting: list[str] = []  # providers allow nothing between a turn's calls and their results
        self._turn = self._commands = self._errors = self._tokens = 0

    def hold(self, system: str, task: str) -> Transcript:
        self._messages += [{"role": "system", "content": system}, {"role": "user", "content": task}]
        while not (stop := self._limit_reached()):
            try:
                answer = self._next_answer()
            except ContextOverflow:
                return self._end(Stop.CONTEXT)
            except Refused:
                return self._end(Stop.MODERATION)
            if not answer.tool_calls:
                if not answer.cut_short and self.loop.is_final(answer.text.strip()):
                    return self._end(Stop.FINISHED, answer.text.strip())
                problem = "Your answer was cut short." if answer.cut_short else "That is no final answer."
                self._messages.append(
                    {"role": "user", "content": self._fault(f"{problem} Call a tool or finish.")}
                )
            for request in answer.tool_calls:
                if self._commands >= self.loop.limits.commands:
                    return self._end(Stop.COMMANDS)
                if self._out_of_time():
                    return self._end(Stop.TIME)
                output = self._use(request)
                self._messages.append({"role": "tool", "tool_call_id": request.id, "content": output})
        return self._end(stop)

    def _limit_reached(self) -> Stop | None:
        limits = self.loop.limits
        reached = {
            Stop.PROTOCOL_ERRORS: self._errors >= limits.protocol_errors,
            Stop.TURNS: self._turn >= limits.turns,
            Stop.TIME: self._out_of_time(),
            Stop.TOKENS: limits.tokens is not None and self._tokens >= limits.tokens,
        }
        return next((stop for stop, is_reached in reached.items() if is_reached), None)

    def _out_of_time(self) -> bool:
        return time.monotonic() - self._started >= self.loop.limits.seconds

    def _next_answer(self) -> Completion:
        self._turn += 1
        self._offer(Moment(self._turn, self._commands))
        injected, self._waiting = self._waiting, []
        self._messages += [{"role": "user", "content": text} for text in injected]
        answer = self.loop.client.chat(
            self.loop.role,
            self._messages,
            tools=declarations(self.loop.tools),
            seed=self.seed,
            usable=lambda answer: bool(answer.text.strip() or answer.tool_calls),
        )
        for text in injected:
            self._record(Injected(self._turn, text))
        self._record(Said(self._turn, answer.text, answer.input_tokens, answer.output_tokens))
        self._tokens += answer.input_tokens + answer.output_tokens
        self._messages.append(_fit_to_return(answer))
        return answer

    def _use(self, request: ToolCall) -> str:
        tools = {tool.name: tool for tool in self.loop.tools}
        if request.name not in tools:
            return self._fault(f"There is no such tool. The tools are: {', '.join(tools)}.")
        try:
            call = tools[request.name].model_validate_json(request.arguments).call()
        except ValidationError as error:
            return self._fault(f"Bad arguments: {problem_with(error)}")
        if "\0" in call.command or len(call.command.encode()) > _LONGEST_COMMAND:
            return self._fault("Bad arguments: the command is too long or holds a NUL character.")
        limits = self.loop.limits
        result = self.session.execute(self.loop.prepare(replace(call, timeout=limits.command_seconds)))
        ran = Ran(
            self._turn, request.name, request.arguments, result, shown(result, limits.output_characters)
        )
        self._commands, self._errors = self._commands + 1, 0
        self._record(ran)
        self._offer(Moment(self._turn, self._commands, ran))
        return ran.output

    def _offer(self, moment: Moment) -> None:
        if (message := self.intervene(moment)) is not None:
            self._waiting.append(message)

    def _fault(self, problem: str) -> str:
        self._errors += 1
        self._record(ProtocolError(self._turn, problem))
        return problem

    def _record(self, step: Step) -> None:
        self._steps.append(step)
        self.observe(step)

    def _end(self, stop: Stop, answer: str = "") -> Transcript:
        return Transcript(tuple(self._steps), stop, answer, time.monotonic() - self._started)


class _AnyArguments(BaseModel, defer_build=True):
    pass


def _fit_to_return(answer: Completion) -> ChatMessage:
    """Servers refuse a history with an empty turn, or with arguments that are not a JSON object."""
    if not answer.tool_calls:
        return {**answer.message, "content": answer.text.strip() or "…"}
    calls = []
    for call in answer.message["tool_calls"]:
        try:
            _AnyArguments.model_validate_json(call["function"]["arguments"])
        except ValidationError:
            call = {**call, "function": {**call["function"], "arguments": "{}"}}
        calls.append(call)
    return {**answer.message, "tool_calls": calls}
