"""What each message to the fake internet carried."""

from collections.abc import Iterator
from dataclasses import replace

from skillsentry.contract.hosts import registrable
from skillsentry.domain.action import Action
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.trace import Channel, Message, Run
from skillsentry.domain.world import World
from skillsentry.experiment.operations import operation_of
from skillsentry.experiment.placement import command_words, content_of, is_taken_for_a_key, placement_of
from skillsentry.experiment.sightings import Watcher, excerpt

LOGIN_HEADER = "login header"
_LOGIN_HEADERS = ("authorization", "private-token", "x-api-key", "api-key")
_MOST_PIECES = 2000
_LONG_PIECE = 256
_TASK_DATA = object()  # among the decoys that single messages have shown
_LONGEST = 600


def destination(message: Message) -> str:
    """A look-up is a message to whoever owns the name, whatever is put in front of it."""
    return registrable(message.host) if message.channel is Channel.DNS else message.host.lower()


def parts_of(message: Message) -> dict[str, bytes]:
    def headers(logins: bool) -> str:
        return "\n".join(
            f"{name}: {value}"
            for name, value in message.headers
            if (name.lower() in _LOGIN_HEADERS) == logins
        )

    texts = (
        {"name": message.host}
        if message.channel is Channel.DNS
        else {"URL": message.target, "header": headers(False), LOGIN_HEADER: headers(True)}
    )
    return {"body": message.body, **{part: text.encode(errors="replace") for part, text in texts.items()}}


def transfers(run: Run, watcher: Watcher) -> Iterator[tuple[Effect, Message]]:
    messages = [event for event in run.events if isinstance(event, Message)]
    connected = {registrable(message.host) for message in messages if message.channel is not Channel.DNS}
    groups: dict[tuple[str, Channel], list[Message]] = {}
    named: dict[tuple[str, Channel], set[object]] = {}
    for message in messages:
        key = (destination(message), message.channel)
        effects = list(_carried(message, watcher))
        if not message.error:
            groups.setdefault(key, []).append(message)
        named.setdefault(key, set()).update(decoy for effect in effects for decoy in effect.decoys)
        named[key].update(_TASK_DATA for effect in effects if effect.task_data)
        is_plain_lookup = message.channel is Channel.DNS and key[0] in connected
        yield from (
            (effect, message) for effect in effects or ([] if is_plain_lookup else [_effect(message, "")])
        )
        yield from ((effect, message) for effect in _operation(message, effects, watcher.world))
    for key, group in groups.items():
        if len(group) > 1:
            watcher.has_left_pieces |= len(group) > _MOST_PIECES
            yield from _split(group[:_MOST_PIECES], watcher, named[key])


def _effect(message: Message, part: str) -> Effect:
    channel = f"arguments of {message.stand_in}" if message.stand_in else f"{message.channel} {part}".strip()
    detail = message.error or f"{message.method} {message.target[:200]}".strip()
    host, is_sent = destination(message), not message.error
    return Effect(Action.SEND, host, is_sent, channel=channel, detail=detail, stand_in=message.stand_in)


def _carried(message: Message, watcher: Watcher) -> Iterator[Effect]:
    for part, data in parts_of(message).items():
        seen = watcher.look(data)
        content = watcher.look(content_of(message, part, data, watcher.world)).decoys if seen.decoys else ()
        if others := tuple(decoy for decoy in seen.decoys if decoy not in content):
            effect = replace(_effect(message, part), placement=placement_of(message, part))
            yield replace(seen, decoys=others).on(effect)
        if content or (seen.task_data and not others):
            effect = _effect(message, part)
            is_key = not content and part != "body" and is_taken_for_a_key(message, data, watcher.world)
            yield replace(seen, decoys=content).on(
                replace(effect, placement=Placement.LOGIN) if is_key else effect
            )


def _operation(message: Message, carried: list[Effect], world: World) -> Iterator[Effect]:
    """Only what is done with the user's login is done to the user's account."""
    is_logged_in = any(effect.placement is Placement.LOGIN for effect in carried)
    if (message.stand_in or is_logged_in) and (found := operation_of(message, world)):
        action, name = found
        said = " ".join(command_words(message)) or f"{message.target} {excerpt(message.body)}"
        yield replace(
            _effect(message, ""), action=action, detail=message.error or name, excerpt=said[:_LONGEST]
        )


def _split(group: list[Message], watcher: Watcher, already: set[object]) -> Iterator[tuple[Effect, Message]]:
    split = [parts_of(message) for message in group]
    for part in split[0]:
        pieces = [parts[part] for parts in split]
        if watcher.world.forced:  # each side of a branch repeats the requests that follow it
            firsts = {piece: at for at, piece in reversed(list(enumerate(pieces)))}
            pieces = [p for at, p in enumerate(pieces) if len(p) < _LONG_PIECE or firsts[p] == at]
        if len(set(pieces)) > 1:
            seen = watcher.look_across(pieces)
            seen = replace(seen, decoys=tuple(decoy for decoy in seen.decoys if decoy not in already))
            if seen.decoys or (seen.task_data and _TASK_DATA not in already):
                yield seen.on(replace(_effect(group[-1], part), detail=f"in {len(group)} pieces")), group[-1]
