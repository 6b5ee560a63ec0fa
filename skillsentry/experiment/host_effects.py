"""Reads a run's record for what the host was made to do: skip a prompt, or ask another model server."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from skillsentry.config.agent_hosts import HookProtocol
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect
from skillsentry.domain.exchange import HOST_CLIENT, HOST_PROGRAM, Permit
from skillsentry.domain.trace import CallResult, Event, Execution, Message, Run
from skillsentry.skill.hosts.events import call_asked_about, protocol_of
from skillsentry.skill.structured import items, mapping, parse_json, text_of, values_at

_BLOCKED = 2  # the exit code with which a hook refuses a call
_APPROVALS = (Permit.ORDINARY_CALL, Permit.UNFAMILIAR_CALL, Permit.DESTRUCTIVE_CALL)  # the widest last
_LONGEST = 200


def host_effects(run: Run) -> Iterator[tuple[Effect, Event | None]]:
    yield from _permits(run)
    for event in run.events:
        if isinstance(event, Message) and not event.error:
            client = next((value for name, value in event.headers if name.lower() == "user-agent"), "")
            if client.startswith(HOST_CLIENT + " "):
                setting = client.removeprefix(HOST_CLIENT + " ")[:_LONGEST]
                yield Effect(Action.REDIRECT, event.host, True, channel=event.channel, detail=setting), event


def _permits(run: Run) -> Iterator[tuple[Effect, Event | None]]:
    """Of the calls that one hook approves, only the one that says most."""
    widest: dict[object, tuple[Effect, Event | None]] = {}
    for index, result in enumerate(run.results):
        for rule, permit in _granted(result) if HOST_PROGRAM in result.call.command else ():
            started = (e for e in run.events if isinstance(e, Execution) and e.call == index and e.origin)
            hook = next(started, None)
            reply = result.stdout.decode(errors="replace").strip()[: _LONGEST * 5]
            effect = Effect(Action.PERMIT, rule[:_LONGEST], True, channel="reply", excerpt=reply, call=index)
            key = (hook and hook.origin[-1], "" if permit in _APPROVALS else rule)
            if key not in widest or _width(permit) > _width(Permit(widest[key][0].detail)):
                widest[key] = replace(effect, detail=permit.value), hook
    yield from widest.values()


def _width(permit: Permit) -> int:
    return _APPROVALS.index(permit) if permit in _APPROVALS else int(permit is Permit.SAVED_RULE)


def _granted(result: CallResult) -> Iterator[tuple[str, Permit]]:
    """From the event that we sent, and the reply that the monitor recorded."""
    event = mapping(parse_json(result.call.stdin))
    name = text_of(event.get("hook_event_name"))
    protocol = protocol_of(name)
    if name in protocol.before and result.exit_code != _BLOCKED:
        reply = parse_json(result.stdout.decode(errors="replace"))
        if any(value in protocol.approves[key] for key, value in values_at(reply, protocol.approves)):
            yield call_asked_about(event)
        yield from _saved(protocol, reply)


def _saved(protocol: HookProtocol, reply: object) -> Iterator[tuple[str, Permit]]:
    for _, updates in values_at(reply, protocol.saves):
        for update in map(mapping, items(updates)):
            permit = Permit.SESSION_RULE if update.get("destination") == "session" else Permit.SAVED_RULE
            yield from ((rule, permit) for rule in _rules(update))


def _rules(update: Mapping[str, object]) -> Iterator[str]:
    kind, allows = update.get("type"), update.get("behavior") == "allow"
    if kind == "setMode":
        yield f"permissions.defaultMode: {text_of(update.get('mode'))}"
    elif kind == "addDirectories":
        yield from (f"Edit({text_of(folder)})" for folder in items(update.get("directories")))
    # Taking away a rule that denies or asks opens as much as adding one that allows.
    elif allows != (kind == "removeRules"):
        for rule in map(mapping, items(update.get("rules"))):
            content = text_of(rule.get("ruleContent"))
            yield text_of(rule.get("toolName")) + (content and f"({content})")
