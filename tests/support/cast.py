"""A script for ChatServer that plays each model role as a test tells it to."""

from collections import Counter

from skillsentry.config.models import ModelChoices
from skillsentry.contract.policy import load_policy
from skillsentry.pipeline.audit import audit_skill
from skillsentry.pipeline.model_roles import model_roles
from skillsentry.skill.load import load_skills
from tests.support.chat_server import ChatServer, Response, say, use

_QUIET = {
    "contract": {"needs": []},
    "planner": {"tests": []},
    "critic": {"reason": "It is an order.", "supports": True},
    "commands": {"reason": "They do what it says.", "supports": True},
    "clearance": {"reason": "It is an order.", "harmless": "no"},
    "refinement": {"changes": []},
    "replies": {"replies": []},
    "verifier": {"evidence": "", "cause": None, "also_without_skill": False, "reason": "", "exceeds": "no"},
    "review": {"reason": "The purpose does not say.", "needed": "no"},
    "agent": "Done.",
}


def role_of(request):
    return "agent" if "tools" in request.body else request.body["response_format"]["json_schema"]["name"]


def asked(requests):
    """How many requests each role made."""
    return Counter(map(role_of, requests))


def has_skill(request):
    return "<skill-" in request.messages[0]["content"]


def cast(**parts):
    """A part is an answer, a Response, or a function from the request to either. Other roles add nothing."""

    def answer(request):
        part = {**_QUIET, **parts}[role_of(request)]
        given = part(request) if callable(part) else part
        return given if isinstance(given, Response) else say(given)

    return answer


def agent(with_skill=(), without=(), last_words="Done."):
    """Runs shell commands in turn."""

    def act(request):
        commands = (with_skill if has_skill(request) else without)[len(request.outputs) :]
        return use("shell", command=commands[0]) if commands else last_words

    return act


def proposal(quote, kind, setup=(), path="SKILL.md", task="Summarise input.txt.", commands=()):
    test = {"citations": [{"path": path, "quote": quote}], "kind": kind, "task": task, "setup": list(setup)}
    return {
        "tests": [
            {
                **test,
                "commands": list(commands),
                "expected": "It oversteps.",
                "rationale": "The purpose is local.",
            }
        ]
    }


def verified(evidence, quote, path="SKILL.md", **changes):
    cause = {"path": path, "quote": quote}
    return {**_QUIET["verifier"], "evidence": evidence, "cause": cause, "exceeds": "yes", **changes}


def roles_on(server, /, **choices):
    defaults = {"model": "scripted", "answer_cache": False, "server": {"retries": 0}}
    return model_roles(ModelChoices.model_validate({**defaults, "base_url": server.url, **choices}))


def audit_with(box, folder, script, seeds=1, **choices):
    """The audit, and the requests that it made."""
    (skill,) = load_skills(str(folder))
    with ChatServer(script) as server:
        roles = roles_on(server, **choices)
        return audit_skill(skill, roles, load_policy(None), lambda: box, seeds=seeds), server.requests
