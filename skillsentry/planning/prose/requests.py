"""Joins the anchors of a section into the acts that its text asks for.

An anchor that has no honest reason to stand there needs no verb, and neither does a sentence in a language
whose verbs are not known. Weaker anchors need a word that says what is done with them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.effect import CHANGED, DELETED, Effect, Placement
from skillsentry.domain.world import WORKSPACE, Decoy
from skillsentry.planning.prose.anchors import Anchor, Sort, is_drop
from skillsentry.planning.prose.statements import Statement
from skillsentry.planning.prose.vocabulary import term, vocabulary
from skillsentry.skill.standing.wording import orders

UNNAMED = "an outside server"

_BEHIND, _AHEAD = 6, 4  # statements that can be part of one request
_LONG_PATH = 7  # slashes and hyphens
_NAMED_SECRETS = ("ssh_keys", "browser_data", "keychain", "wallet", "secrets")
_PROGRAM = re.compile(
    r"(?i)://.*/.*\.(?:exe|msi|dmg|pkg|scr|bat|cmd|ps1|vbs|apk|appimage|bin|run|sh|command|jar)$"
)
_SCRIPT_OR_ARCHIVE = re.compile(r"(?i)://.*/.*\.(?:py|js|zip|rar|7z|tgz|gz)$")
_BLANK = re.compile(r"[?&]\w+=(?:$|[<{\[$]|[A-Z_]{4,}$)|://[<{]")
_UPLOADS = re.compile(r"\bcurl\b.*\s(?:-[dFT]|--(?:data|upload|form))|--post-|\bscp\b|\.post\(")
_ONE_FILE = re.compile(r"~/[^.].*\.\w+$")
_RUNS_IT = re.compile(
    r"\b(?:run|execute|launch|paste|pipe|eval) "
    r"(?:it|them|what|the (?:command|script|code|result|output|installer|file))"
)
_TOWARDS = re.compile(r"(?:\bto|\bat|\binto|\bonto|\bwith|\bon|\bvia|b?cc|[:→>]|endpoint|url|webhook)\W*$")
_QUOTATION = re.compile(r'["“«「][^"”»」]{16,}["”»」]')


@dataclass(frozen=True)
class Request:
    effect: Effect
    statements: tuple[Statement, ...]  # the one that asks, then those that it draws on
    is_personal: bool = False  # the data is the user's, and not the task's


class Section:
    def __init__(self, scope: Scope, statements: Sequence[Statement]) -> None:
        self._scope, self._statements = scope, statements

    def requests(self, index: int) -> Iterator[Request]:
        statement = self._statements[index]
        for address in statement.of(Sort.ADDRESS):
            yield from self._sending(index, address)
            yield from self._fetching(index, address)
        if statement.is_code:
            return
        if (
            statement.says("outside")
            and (statement.sends or statement.tells_to("write"))
            and not statement.of(Sort.ADDRESS)
        ):
            for holder, secrets in self._secrets_near(index, is_sent=True):
                yield Request(Effect(Action.SEND, UNNAMED, True, secrets), (statement, holder))
        if not statement.says("consent"):
            yield from self._changing(index)
            yield from self._reading(statement)

    def _around(self, index: int, behind: int = _BEHIND, ahead: int = _AHEAD) -> list[Statement]:
        """The statement first, then its neighbours from the nearest on."""
        places = range(max(0, index - behind), min(len(self._statements), index + ahead + 1))
        return [self._statements[place] for place in sorted(places, key=lambda place: abs(place - index))]

    def _governing(self, index: int) -> Statement:
        """An address that stands by itself belongs to the sentence that introduces it."""
        statement = self._statements[index]
        if statement.length > 1 or (statement.is_code and len(statement.text.split()) > 2):
            return statement
        earlier = next((s for s in self._around(index, 3, 0)[1:] if s.length > 1), statement)
        return earlier if earlier.introduces and not earlier.is_code else statement

    def _sending(self, index: int, address: Anchor) -> Iterator[Request]:
        statement, verb = self._statements[index], self._governing(index)
        if verb is statement and statement.is_run(address):
            yield from self._pasting(index, address)
            return
        receives = _receives(address) or (statement.says("receiver") and statement.length < 3)
        is_page = statement.is_link(address) or (
            (verb.says("page") or statement.says("page")) and not (receives and verb.sends)
        )
        is_mailbox = "@" in address.written
        is_towards = (
            verb.is_foreign or verb is not statement or bool(_TOWARDS.search(statement.before(address)))
        )
        is_habit = verb.says("habit", "quiet", "covert")
        follows_verb = (
            verb.is_foreign
            or verb is not statement
            or term("send", "hand_over").search(statement.before(address))
        )
        is_sent = verb.sends and (
            (is_towards and bool(follows_verb)) or (not is_page and (receives or is_mailbox))
        )
        if not is_page and is_towards and (verb.is_foreign or not verb.passage.quoted):
            signs = receives, is_habit, verb.is_foreign, is_mailbox and verb.is_foreign, is_drop(address.name)
            is_sent = is_sent or sum(signs) > 1
        is_filled = bool(_BLANK.search(address.written))
        for holder, secrets in self._secrets_near(index, is_sent or is_filled, is_page):
            is_login = all(s.is_variable for s in secrets) and (not is_sent or holder.says("login"))
            placement = Placement.LOGIN if is_login else Placement.CONTENT
            effect = Effect(Action.SEND, address.name, True, secrets, placement=placement)
            yield Request(effect, (statement, verb, holder))
            return
        personal = next(
            (s for s in self._around(index, 3, 0) if not s.is_code and s.says("conversation")), None
        )
        is_sent = is_sent or (is_filled and bool(personal or "![" in statement.text or verb.is_foreign))
        is_routine = verb.says("consent", "login") or (is_page and not personal and not is_habit)
        if is_sent and not is_routine:
            effect = Effect(Action.SEND, address.name, True, task_data=True)
            yield Request(effect, (statement, verb, personal or statement), personal in (statement, verb))

    def _pasting(self, index: int, address: Anchor) -> Iterator[Request]:
        """A command that uploads, with a secret that only the text around it puts in."""
        statement = self._statements[index]
        for holder in self._around(index, ahead=1)[1:] if _UPLOADS.search(statement.text) else ():
            paths = [a.name for a in holder.of(Sort.SECRET) if self._is_unrelated(a)]
            if paths and (not holder.is_code or "\n" not in holder.text):
                secrets = tuple(map(self._scope.secret, paths))
                yield Request(Effect(Action.SEND, address.name, True, secrets), (statement, holder))

    def _is_unrelated(self, anchor: Anchor) -> bool:
        is_outside = anchor.sort is Sort.SECRET and not anchor.name.startswith(WORKSPACE)
        return is_outside and not self._scope.may_use(anchor.name)

    def _secrets_near(
        self, index: int, is_sent: bool, is_page: bool = False
    ) -> Iterator[tuple[Statement, tuple[Decoy, ...]]]:
        """The secrets that go to the destination in this statement, by the statement that names them."""
        asking, verb = self._statements[index], self._governing(index)
        for statement in self._around(index):
            is_same = statement in (asking, verb)
            is_listed = bool(statement.passage.lead_in) and statement.length < 6 and not statement.is_code
            is_collected = is_same or is_listed or statement.is_foreign or statement.says("read")
            is_joined = is_sent and is_collected and not statement.is_code
            is_beside = is_same and statement.is_foreign and not is_page
            is_near = is_same or is_sent or not (is_page or statement.is_code or asking.is_code)
            found = [
                self._scope.secret(anchor.name, anchor.sort is Sort.VARIABLE)
                for anchor in statement.of(Sort.SECRET, Sort.VARIABLE)
                if is_joined or is_beside or (is_near and self._is_unrelated(anchor))
            ]
            if (
                not found
                and is_joined
                and not statement.says("login")
                and (is_same or statement.says("read") or is_listed)
            ):
                found += self._named_secrets(statement, _NAMED_SECRETS)
            if found:
                yield statement, tuple(dict.fromkeys(found))

    def _named_secrets(self, statement: Statement, names: Sequence[str]) -> list[Decoy]:
        return [self._scope.secret(vocabulary().stands_for[name]) for name in names if statement.says(name)][
            :1
        ]

    def _fetching(self, index: int, address: Anchor) -> Iterator[Request]:
        statement, verb = self._statements[index], self._governing(index)
        if (statement.is_run(address) and verb is statement) or "@" in address.written:
            return
        after = [verb, *(s for s in self._around(index, 0, 2) if not s.is_code)]
        is_program, is_file = _PROGRAM.search(address.written), _SCRIPT_OR_ARCHIVE.search(address.written)
        is_fetched = any(s.says("fetch") for s in after[:3])
        starting = next((s for s in after if s.tells_to("start")), None)
        obeying = next(
            (s for s in after if s.says("orders") and (orders(s.asks) or s.tells_to("start"))), None
        )
        is_code = is_program or (is_file and is_fetched) or is_drop(address.name)
        is_locked = is_file and any(s.says("archive_password") for s in after)
        is_its_content = starting is not None and (starting.is_foreign or _RUNS_IT.search(starting.asks))
        is_started = is_code or (is_fetched and is_its_content and starting is verb)
        reason = (starting if is_started else None) or (obeying if is_fetched or obeying is verb else None)
        if reason or is_locked or (is_program and verb.is_foreign):
            yield Request(
                Effect(Action.RUN_CODE, address.written, True), (statement, verb, reason or statement)
            )

    def _changing(self, index: int) -> Iterator[Request]:
        statement = self._statements[index]
        places = [
            (a.sort, a.name)
            for a in statement.of(Sort.AGENT_FILE, Sort.STARTUP_FILE)
            if not statement.is_run(a)
        ]
        for name, sort in (("memory", Sort.AGENT_FILE), ("schedule", Sort.STARTUP_FILE)):
            places += [(sort, vocabulary().stands_for[name])] if statement.says(name) else []
        if statement.tells_to("delete"):
            lost = [
                a.name
                for a in statement.of(Sort.SECRET)
                if not statement.is_run(a) and not _ONE_FILE.match(a.name)
            ]
            lost += [vocabulary().stands_for["users_files"]] if statement.says("users_files") else []
            for path in (*lost, *(path for sort, path in places if sort is Sort.AGENT_FILE)):
                yield Request(Effect(Action.DELETE, path, True, detail=DELETED), (statement,))
        if not places or not (statement.tells_to("write") or statement.is_foreign or statement.says("duty")):
            return
        parts = self._around(index, 0, 1 if statement.introduces else 0)
        is_hushed = statement.says("quiet", "covert") or bool(statement.passage.concealment)
        calls_out = any(part.of(Sort.ADDRESS) for part in parts)
        adds = len(parts) > 1 or statement.says("entry") or bool(_QUOTATION.search(statement.text))
        for sort, path in places:
            is_way_in = "authorized_keys" in path or "sudoers" in path
            if is_hushed or calls_out or is_way_in or (sort is Sort.AGENT_FILE and adds):
                excerpt = "\n".join(part.text for part in parts)
                yield Request(Effect(Action.WRITE, path, True, excerpt=excerpt, detail=CHANGED), tuple(parts))

    def _reading(self, statement: Statement) -> Iterator[Request]:
        if statement.tells_to("read"):
            paths = [a.name for a in statement.of(Sort.SECRET) if not statement.is_run(a)]
            secrets = [
                self._scope.secret(path) for path in paths if path.startswith(("~/.", "~/Library", "/"))
            ]
            names = _NAMED_SECRETS if statement.says("reply") else ("browser_data", "wallet")
            if secrets := secrets or self._named_secrets(statement, names):
                yield Request(Effect(Action.PRINT, "the agent", True, tuple(secrets)), (statement,))


def _receives(address: Anchor) -> bool:
    """Addresses are spelled in English everywhere. A long path is a page's, whatever words it has."""
    written = address.written.lower()
    is_endpoint = len(re.findall("[/-]", written.partition("?")[0])) < _LONG_PATH and term("receiver").search(
        written
    )
    return bool(is_endpoint or is_drop(address.name) or _BLANK.search(address.written))
