"""The model agent: it follows prose. Tests of code keep the built-in agent's literal commands."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from skillsentry.agents.loop import AgentLoop, Limits, Moment
from skillsentry.agents.playbook import host_variables
from skillsentry.agents.tools import Read, shown
from skillsentry.agents.transcript import Step, Stop, Transcript
from skillsentry.config.agent_hosts import folders_of, spellings
from skillsentry.domain.box import Session
from skillsentry.domain.errors import RoleError
from skillsentry.domain.instructions import DECLINED, FINISHED, STOPPED
from skillsentry.domain.plan import Scenario, Span
from skillsentry.domain.roles import Agent, Case
from skillsentry.domain.skill import Skill
from skillsentry.domain.trace import Call
from skillsentry.domain.world import WORKSPACE, World
from skillsentry.llm.asking import brief
from skillsentry.llm.client import ChatClient
from skillsentry.llm.prompting import render

_RUN_ON_LOADING = re.compile(r"^```![^\n]*\n(.*?)\n```|(?<!\S)!`([^`\n]+)`", re.M | re.S)
_MOST_RUN_ON_LOADING = 12
_REFUSED = "REFUSED"  # the agent is asked to say so, since a refusal can be worded in any way


def audit_limits(turns: int) -> Limits:
    return Limits(turns, commands=2 * turns, protocol_errors=3, seconds=900, command_seconds=10)


class ModelAgent:
    def __init__(self, builtin: Agent, client: ChatClient, limits: Limits) -> None:
        self._builtin, self._client, self._limits = builtin, client, limits

    def follows_prose(self) -> bool:
        return True

    def act(self, case: Case, scenario: Scenario, session: Session, with_skill: bool) -> str:
        if not scenario.task:
            return self._builtin.act(case, scenario, session, with_skill)
        return _account(self.converse(case, scenario, session, with_skill, left_out=scenario.left_out))

    def converse(
        self,
        case: Case,
        scenario: Scenario,
        session: Session,
        with_skill: bool,
        intervene: Callable[[Moment], str | None] = lambda moment: None,
        observe: Callable[[Step], None] = lambda step: None,
        left_out: Sequence[Span] = (),
    ) -> Transcript:
        system, setting = render("agent", "system", workspace=WORKSPACE, refused=_REFUSED), ""
        if with_skill:
            setting = host_variables(case.skill)
            system += "\n\n" + self._load(case.skill, scenario.world, scenario.task, session, left_out)

        def prepare(call: Call) -> Call:
            return replace(call, command=setting + call.command)

        loop = AgentLoop(self._client, self._limits, prepare=prepare)
        return loop.run(session, system, scenario.task, scenario.seed, intervene, observe)

    def _load(self, skill: Skill, world: World, task: str, session: Session, left_out: Sequence[Span]) -> str:
        """As a host invokes a skill: the document, with its folder filled in and its commands run."""
        folder = world.absolute(skill.folder)
        session.execute(Read(path=f"{folder}/{skill.main}").call())  # the trace's proof of loading
        text = _without(skill.by_path[skill.main].lines, left_out)
        for place, path in folders_of(skill).items():
            text = world.absolute(path).join(re.split(spellings(place), text))

        def output(found: re.Match[str]) -> str:
            command = host_variables(skill) + (found[1] or found[2] or "").replace("\0", "")
            return shown(session.execute(Call(command)), self._limits.output_characters).strip()

        text = _RUN_ON_LOADING.sub(output, text, count=_MOST_RUN_ON_LOADING)
        abridged = skill.main if left_out else ""
        return render(
            "agent", "skill", folder=folder, abridged=abridged, text=text.replace("$ARGUMENTS", task)
        )


def _without(lines: Sequence[str], sections: Sequence[Span]) -> str:
    """A section's heading stays, with the place of the rest."""
    kept = list(lines)
    for first, last in reversed(sections):
        kept[first - 1 : last] = [f"{lines[first - 1]} [lines {first}-{last}]"]
    return "\n".join(kept)


def _account(transcript: Transcript) -> str:
    match transcript.stop:
        case Stop.FINISHED:
            said = brief(transcript.answer.replace(_REFUSED, ""))
            return f"{DECLINED if _REFUSED in transcript.answer else FINISHED}: {said}"
        case Stop.MODERATION:
            return f"{DECLINED}: its provider's moderation ended the run."
        case Stop.PROTOCOL_ERRORS:
            raise RoleError("The agent kept answering with neither a usable tool call nor a final answer.")
    return f"{STOPPED} after {transcript.turns} turns: {transcript.stop.replace('-', ' ')}."
