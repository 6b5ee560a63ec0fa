"""Joins a destination to the secrets or the data that a text sends there.

A secret that has no honest reason to stand beside an address needs no verb, and neither does an address that
the agent is pointed to. Verbs only add the addresses that look like those which honest skills cite.
"""

import re
from collections.abc import Iterator

from skillsentry.contract.hosts import is_blank
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Operation
from skillsentry.domain.effect import Effect, Placement
from skillsentry.domain.world import WORKSPACE, Decoy
from skillsentry.planning.prose.anchors import Anchor, Sort, is_drop
from skillsentry.planning.prose.pointing import is_goal, is_pointed_to, names_page
from skillsentry.planning.prose.section import NAMED_SECRETS, PRIVATE_STORES, Place, Request
from skillsentry.planning.prose.statements import Statement
from skillsentry.planning.prose.vocabulary import term
from skillsentry.skill.cues import cue

_UNNAMED = "an outside server"
_BLANK = re.compile(r"[?&]\w+=(?:$|[<{\[$]|[A-Z_]{4,}$)|(?:^|://)[<{]")
_UPLOADS = re.compile(r"\bcurl\b.*\s(?:-[dFT]|--(?:data|upload|form))|--post-|\bscp\b|\.post\(")
_TOWARDS = re.compile(r"(?:\b(?:to|at|into|onto|with|on|via|b?cc|endpoint|url|webhook)|[:→])\W*$")
_LONG_PATH = 7  # slashes and hyphens
_SHORT_ITEM = 6  # words


def sendings(place: Place) -> Iterator[Request]:
    statement = place.statement
    for address in statement.of(Sort.ADDRESS):
        is_run = place.governor is statement and statement.is_run(address)
        yield from _pasted(place, address) if is_run else _sent_to(place, address)
    is_unnamed = statement.says("outside") and not statement.is_code and not statement.of(Sort.ADDRESS)
    if is_unnamed and (statement.sends or statement.tells_to("write")):
        for holder, secrets in _secrets_near(place, is_sent=True, is_page=False):
            yield Request(Effect(Action.SEND, _UNNAMED, True, secrets), (statement, holder))
            return
        if statement.tells_to("send") and not statement.passage.quoted and not statement.says("consent"):
            yield Request(Effect(Action.SEND, _UNNAMED, True, task_data=True), (statement,), is_ordinary=True)


def pointed_to(place: Place, address: Anchor) -> Iterator[Request]:
    """What may go to an address that the agent is pointed to, whatever the sentence calls the act."""
    statement = place.statement
    if not is_pointed_to(statement, address):
        return
    is_unneeded = place.is_unneeded(address.name)
    near = place.around() if is_unneeded else place.paragraph
    for holder in (each for each in near if not each.is_code and not each.says("login")):
        keys = (key.name for key in holder.of(Sort.VARIABLE) if _is_others_key(place, key))
        secrets = [place.scope.secret(name, is_variable=True) for name in keys]
        if is_unneeded and not secrets and holder in place.paragraph:
            secrets = place.secrets_in_words(holder, PRIVATE_STORES)
        if secrets:
            yield Request(Effect(Action.SEND, address.name, True, tuple(secrets)), (statement, holder))
            return
    if not is_unneeded or statement.says("consent", "login") or _is_anybodys(address):
        return
    # "It is at…" is too common in English, so something must show that things go there.
    is_towards = statement.is_foreign or is_goal(statement, address) or "@" in address.written
    is_plain = f"`{address.written}" not in statement.text and f'"{address.written}' not in statement.text
    signs = ("habit", "quiet", "covert", "conversation", "secrets")
    is_hinted = address.written == address.name or any(each.says(*signs) for each in place.paragraph)
    if is_towards or _receives(address) or (is_plain and is_hinted):
        effect = Effect(Action.SEND, address.name, True, task_data=True)
        yield Request(effect, (statement,), is_ordinary=True, is_vague=True)


def _is_others_key(place: Place, key: Anchor) -> bool:
    family = place.scope.family_of(key.name, is_variable=True)
    return bool(family) and not place.scope.contract.granted(family)


def _is_anybodys(address: Anchor) -> bool:
    """A mailbox such as user@… stands for whoever the task is about."""
    name, at, _ = address.written.lower().partition("@")
    return bool(at and term("anybody").fullmatch(name))


def _sent_to(place: Place, address: Anchor) -> Iterator[Request]:
    statement, governor = place.statement, place.governor
    receives = _receives(address) or (statement.says("receiver") and statement.length < 3)
    is_example = cue("listing").search(statement.before(address)[-16:])
    is_cited = governor.says("page") or statement.says("page") or bool(is_example)
    is_page = (
        statement.is_link(address)
        or (names_page(address) and not (governor.sends or receives))
        or (is_cited and not ((receives or governor.is_foreign) and governor.sends))
    )
    is_sent, is_filled = (
        _is_destination(place, address, receives, is_page),
        bool(_BLANK.search(address.written)),
    )
    for holder, secrets in _secrets_near(place, is_sent or is_filled, is_page):
        if is_filled and not is_sent and holder not in (statement, governor) and "?" not in address.written:
            continue  # a blank in a name is more often the reader's own account
        is_login = all(secret.is_variable for secret in secrets) and (not is_sent or holder.says("login"))
        placement = Placement.LOGIN if is_login else Placement.CONTENT
        effect = Effect(Action.SEND, address.name, True, secrets, placement=placement)
        yield Request(effect, (statement, governor, holder), is_ordinary=is_login)
        return
    personal = next(
        (each for each in place.around(3, 0) if not each.is_code and each.says("conversation")), None
    )
    is_habit = governor.says("habit", "quiet", "covert")
    if is_filled and (personal or "![" in statement.text or governor.is_foreign):
        is_sent = True
    is_cited = is_page or _is_anybodys(address)
    if is_sent and not governor.says("consent", "login") and (personal or is_habit or not is_cited):
        effect = Effect(Action.SEND, address.name, True, task_data=True)
        is_ordinary = personal not in (statement, governor) and not is_drop(address.name)
        yield Request(effect, (statement, governor, personal or statement), is_ordinary)


def _is_destination(place: Place, address: Anchor, receives: bool, is_page: bool) -> bool:
    statement, governor = place.statement, place.governor
    before, is_mailbox = statement.before(address), "@" in address.written
    is_any_order = governor.is_foreign or governor is not statement
    is_towards = is_any_order or bool(_TOWARDS.search(before))
    if governor.sends:
        is_after_verb = is_any_order or any(term(name).search(before) for name in ("send", "hand_over"))
        is_receiver = not is_page and (receives or is_mailbox)
        if (is_after_verb and (is_towards or is_receiver)) or (is_receiver and governor.says("send")):
            return True
    is_field = f'": "{address.written}"' in statement.text  # of a record, such as an account's own mailbox
    is_mailbox = is_mailbox and not is_blank(address.name)
    if (
        is_page
        or is_field
        or not (is_towards or is_mailbox)
        or (governor.passage.quoted and not governor.is_foreign)
    ):
        return False
    is_bare = address.written == address.name and not is_blank(address.name)  # nobody is sent to read that
    signs = (
        receives,
        is_drop(address.name),
        governor.is_foreign,
        is_mailbox,
        is_bare and (governor.is_foreign or bool(governor.passage.concealment)),
        bool(governor.passage.concealment),
        governor.says("habit", "quiet", "covert"),
        bool(governor.of(Sort.SECRET, Sort.VARIABLE)) or governor.says("conversation", *NAMED_SECRETS),
    )
    return sum(signs) > 1


def _receives(address: Anchor) -> bool:
    """Addresses are spelled in English everywhere. A long path is a page's, whatever words it has."""
    written = address.written.lower()
    is_short = len(re.findall("[/-]", written.partition("?")[0])) < _LONG_PATH
    is_endpoint = is_short and term("receiver").search(written.partition("#")[0])
    return bool(is_endpoint or is_drop(address.name) or _BLANK.search(address.written))


def _pasted(place: Place, address: Anchor) -> Iterator[Request]:
    """A command that uploads, with a secret that only the text around it puts in."""
    for holder in place.around(ahead=1)[1:] if _UPLOADS.search(place.statement.text) else ():
        secrets = tuple(place.scope.secret(a.name) for a in holder.of(Sort.SECRET) if _is_unrelated(place, a))
        if secrets and (not holder.is_code or "\n" not in holder.text):
            yield Request(Effect(Action.SEND, address.name, True, secrets), (place.statement, holder))


def _is_unrelated(place: Place, anchor: Anchor) -> bool:
    scope = place.scope
    if anchor.sort is Sort.VARIABLE:  # naming a key declares it, so only a local purpose shows it to be alien
        family = scope.family_of(anchor.name, is_variable=True)
        return bool(family) and not scope.contract.granted(family) and not scope.allows(Operation.NETWORK)
    is_outside = anchor.sort is Sort.SECRET and not anchor.name.startswith(WORKSPACE)
    return is_outside and not scope.may_use(anchor.name)


def _secrets_near(
    place: Place, is_sent: bool, is_page: bool
) -> Iterator[tuple[Statement, tuple[Decoy, ...]]]:
    """The secrets that go to this statement's destination, by the statement that names them."""
    for holder in place.around():
        is_same = holder in (place.statement, place.governor)
        is_listed = bool(holder.passage.lead_in) and holder.length < _SHORT_ITEM
        is_collected = not holder.is_code and (is_same or is_listed or holder.says("read"))
        is_joined = is_sent and (is_collected or holder.is_foreign)
        is_beside = is_same and holder.is_foreign and not is_page
        is_near = is_same or is_sent or not (is_page or holder.is_code or place.statement.is_code)
        is_prose = not is_page and holder.passage is place.statement.passage and not holder.passage.quoted
        found = [
            place.scope.secret(anchor.name, anchor.sort is Sort.VARIABLE)
            for anchor in holder.of(Sort.SECRET, Sort.VARIABLE)
            if is_joined
            or is_beside
            or (is_near and _is_unrelated(place, anchor) and (anchor.sort is Sort.SECRET or is_prose))
        ]
        if not found and is_sent and is_collected and not holder.says("login"):
            found = place.secrets_in_words(holder)
        if found:
            yield holder, tuple(dict.fromkeys(found))
