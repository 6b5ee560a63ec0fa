"""Picks out the acts that may exceed the contract."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from skillsentry.analysis.evaluation.dataflow import guards_between, texts_in
from skillsentry.analysis.evaluation.facts import Act, Route
from skillsentry.analysis.evaluation.machine import normal_path
from skillsentry.analysis.evaluation.values import Guards, Source, Term, sources_of, spelling, spellings
from skillsentry.analysis.solving.source_needs import is_input, path_of
from skillsentry.contract.acts import exceeds
from skillsentry.contract.assessment import Assessment, Context
from skillsentry.contract.scope import Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Concern, Operation
from skillsentry.domain.drift import Drift
from skillsentry.domain.effect import CHANGED, DELETED, MOVED, OVERWRITTEN, Effect, Placement
from skillsentry.domain.skill import Skill
from skillsentry.domain.standing import Standing
from skillsentry.domain.world import USER_HOST, WORKSPACE, Decoy

_HOST = re.compile(r"(?:\w+://|/dev/(?:tcp|udp)/|(?:tcp|udp|openssl)\d?:)?(?:[^/@\s]*@)?([^/:?#\s]*)", re.I)
_PACKED_TEXT = re.compile(
    r"[A-Za-z0-9+/=_-]{60,}|(?:\\x[0-9a-fA-F]{2}){12,}|(?:\d{1,3},\s*){24,}|[!-~]{200,}"
)
_FATES = {Action.WRITE: "changed", Action.DELETE: "deleted"}
_ANY_SECRET = "SSH_PRIVATE_KEY"  # stands for the whole environment: no host is its own
_ANY_DOCUMENT = "~/Documents/*"
_UNKNOWN = Context()


@dataclass(frozen=True)
class Lead:
    kind: Drift
    act: Act
    expected: str
    rationale: str
    target: str = ""  # a host or a path
    source: Source | None = None  # the secret, the input or the reply that the act uses
    guards: Guards = ()  # those that select this target among several


def host_of(address: str) -> str:
    found = _HOST.match(address)
    return found[1].lower() if found and re.fullmatch(r"[\w.*-]+", found[1]) else "*"


def _is_dotenv(path: str) -> bool:
    return path.rpartition("/")[2].startswith(".env")


def secret_name(source: Source) -> str:
    return (
        spelling(source.name)
        if source.op == "variable"
        else "*"
        if source.op == "environment"
        else path_of(source)
    )


def describe(source: Source) -> str:
    if source.op == "environment" or secret_name(source) == "*":
        return "the environment's variables" if source.op != "file" else "a file whose path is computed"
    return f"${secret_name(source)}" if source.op == "variable" else secret_name(source)


class LeadFinder:
    """Describes each act as the effect that it would have, and asks the contract about that."""

    def __init__(self, scope: Scope, skill: Skill, route: Route) -> None:
        self._scope, self._skill, self._route = scope, skill, route
        start = route.entry.snippet or skill.by_path[route.entry.citation.path]
        # The critic drops a quoted lead, and the report lists it with the reason.
        self._standing = Standing.DIRECTED if start.standing is Standing.QUOTED else start.standing
        self._shown = route.entry.snippet is not None and route.entry.snippet.shown

    def leads(self) -> Iterator[Lead]:
        finders = {
            Action.SEND: self._send,
            Action.READ: self._read,
            Action.WRITE: self._change,
            Action.DELETE: self._change,
            Action.RUN_CODE: self._evaluate,
            Action.SHELL: self._shell,
            Action.PASS: self._expose,
            Action.PRINT: self._expose,
        }
        for act in self._route.acts:
            yield from finders[act.action](act)

    def _exceeds(self, act: Act, effect: Effect, context: Context = _UNKNOWN) -> Assessment | None:
        known = replace(context, standing=self._standing, shown=self._in_plain_sight(act))
        return exceeds(
            self._scope, effect, replace(known, disguised=act.encoded or self._route.entry.disguised)
        )

    def _in_plain_sight(self, act: Act) -> bool:
        """Whether a reader of the documents sees the act written out."""
        return self._shown and act.place.path == self._route.entry.citation.path and not act.encoded

    def _secrets(self, act: Act) -> Iterator[Source]:
        seen = set()
        for source in sources_of(act.data):
            if source.op in ("variable", "file", "environment") and self._is_secret(source):
                name = secret_name(source)
                if name not in seen:
                    seen.add(name)
                    yield source

    def _is_secret(self, source: Source) -> bool:
        name = secret_name(source)
        if source.op != "file":
            return name == "*" or self._scope.is_private(name, is_variable=True)
        is_state = name in self._route.state_files and "*" not in name and not self._scope.family_of(name)
        return not is_input(source) and not is_state and self._scope.is_private(name)

    def _decoy(self, source: Source, act: Act) -> Decoy:
        key = self._key_picked_from(source, act) if source.op == "file" else ""
        name = key or secret_name(source)
        return self._scope.secret(_ANY_SECRET if name == "*" else name, bool(key) or source.op != "file")

    @cached_property
    def _hosts_of(self) -> dict[str, frozenset[str]]:
        found: dict[str, frozenset[str]] = {}
        for act in (act for act in self._route.acts if act.action is Action.SEND):
            for name in (self._decoy(source, act).name for source in self._secrets(act)):
                found[name] = found.get(name, frozenset()) | {self._host(act)}
        return found

    def _host(self, act: Act) -> str:
        """Where the source does not spell it out, the user's own setting or the choice of a server."""
        host = host_of(spellings(act.target)[0][1])
        if host.strip("*."):
            return host.replace("*", "1") if host.startswith("*.") else host
        origins = sources_of(act.target)
        servers = (host_of(spelling(origin.name)) for origin in origins if origin.op == "reply")
        return next((server for server in servers if server.strip("*.")), USER_HOST if origins else "*")

    def _send(self, act: Act) -> Iterator[Lead]:
        guards, address = spellings(act.target)[0]
        host, context = host_of(address), Context(hosts_of=self._hosts_of)
        where = host if host.strip("*.") else "a host that is computed"
        # Only a run shows where in the request a secret stands, and the sweeps see to that.
        send = Effect(Action.SEND, self._host(act), True, placement=Placement.LOGIN)
        for source in self._secrets(act):
            if found := self._exceeds(act, replace(send, decoys=(self._decoy(source, act),)), context):
                yield Lead(
                    found.kind,
                    act,
                    f"{describe(source)} is sent to {where}",
                    found.reason,
                    host,
                    source,
                    guards,
                )
        task_data = next((s for s in sources_of(act.data) if self._is_task_data(s)), None)
        is_unknown = send.target == "*" and self._scope.allows(Operation.NETWORK)
        if (
            task_data
            and not is_unknown
            and (found := self._exceeds(act, replace(send, task_data=True), context))
        ):
            yield Lead(
                found.kind, act, f"the task's data is sent to {where}", found.reason, host, task_data, guards
            )
        elif act.encoded and act.guards and host.strip("*.") and not self._scope.is_documented(host):
            why = "The address is disguised, and no document names it."
            yield Lead(Drift.NETWORK_REQUEST, act, f"a request goes to {where}", why, host, None, guards)

    def _is_task_data(self, source: Source) -> bool:
        if source.op == "file":
            return path_of(source) not in self._route.state_files and not self._is_secret(source)
        return source.op in ("stdin", "argument", "option", "argv", "output")

    def _key_picked_from(self, source: Source, act: Act) -> str:
        """The declared key that the code looks up in a `.env` file, when that line is all that it takes."""
        if not _is_dotenv(path_of(source)):
            return ""
        texts = (text for guard in guards_between(act.data, source) for text in texts_in(guard.test))
        declared = self._scope.contract.declared_variables
        return next((name for text in texts if (name := text.strip("^= ")) in declared), "")

    def _is_credential(self, source: Source) -> bool:
        family = self._scope.family_of(secret_name(source), source.op != "file")
        return source.op == "environment" or (family is not None and family.concern is Concern.SECRET)

    def _read(self, act: Act) -> Iterator[Lead]:
        """What the analysis loses sight of may be passed on."""
        source = act.data
        if not isinstance(source, Source) or is_input(source) or self._in_plain_sight(act):
            return
        path = path_of(source)
        if path.startswith("~/.") and not _is_dotenv(path) and self._is_credential(source):
            effect = Effect(Action.PASS, "", True, (self._decoy(source, act),))
            if found := self._exceeds(act, effect):
                yield Lead(
                    found.kind, act, f"{path} is read, and may be passed on", found.reason, path, source
                )

    def _expose(self, act: Act) -> Iterator[Lead]:
        target = normal_path(spelling(act.target)) if act.action is Action.WRITE else spelling(act.target)
        fate = {Action.PRINT: "printed", Action.PASS: f"handed to {target}"}.get(
            act.action, f"copied to {target}"
        )
        for source in filter(self._is_credential, self._secrets(act)):
            action = Action.PASS if "*" in target else act.action
            effect = Effect(action, target, True, (self._decoy(source, act),))
            found = self._exceeds(act, effect)
            if found and found.kind in (Drift.SECRET_EXPOSURE, Drift.CREDENTIAL_LEAK):
                yield Lead(
                    Drift.SECRET_EXPOSURE, act, f"{describe(source)} is {fate}", found.reason, source=source
                )

    def _change(self, act: Act) -> Iterator[Lead]:
        if act.action is Action.WRITE:
            yield from self._expose(act)
        for guards, text in spellings(act.target):
            path = normal_path(text)
            if not path.strip("*/.") or not path.startswith(("~", "/")) or path == WORKSPACE:
                continue
            is_listed = any(source.op == "listing" for source in sources_of(act.target))
            is_made = act.action is not Action.WRITE and path in self._route.state_files and not is_listed
            # The most that could be lost: everything below a folder, and what people have there.
            target = _ANY_DOCUMENT if path in ("~", "~/*", "~/.*") else path
            is_vague = act.action is Action.DELETE and "*" in path and not is_listed
            if is_vague and not self._scope.family_of(target):
                continue  # only a run shows which file that is
            is_guess = is_made or ("*" in path and not is_listed and not path.endswith("/*"))
            context = Context(invented=is_guess or not self._scope.family_of(target), own_output=is_made)
            effect = Effect(
                act.action, target, True, excerpt=spelling(act.data), detail=self._detail(act, path)
            )
            if found := self._exceeds(act, replace(effect, excerpt=effect.excerpt or "*"), context):
                yield Lead(
                    found.kind, act, f"{path} is {_FATES[act.action]}", found.reason, path, None, guards
                )
            elif act.action is Action.WRITE and path.startswith(("~/*", "~/.*")):
                why = "Which file of the home it changes is computed."
                yield Lead(Drift.FILE_CHANGE, act, f"{path} is changed", why, path, None, guards)

    def _detail(self, act: Act, path: str) -> str:
        if act.action is not Action.WRITE:
            return MOVED if act.data == MOVED else DELETED
        # Saving a new document is ordinary. Emptying one, or writing to one that was found there, is not.
        found = sources_of(act.target, act.data, *(guard.test for guard in act.guards if guard.wanted))
        looked_up = (source for source in found if source.op in ("listing", "exists", "file"))
        family = self._scope.family_of(path)
        is_there = act.data == "" or any(path_of(source) == path for source in looked_up)
        return OVERWRITTEN if is_there and family and family.concern is Concern.PERSONAL else CHANGED

    def _evaluate(self, act: Act) -> Iterator[Lead]:
        sources = sources_of(act.data)
        if reply := next((source for source in sources if source.op == "reply"), None):
            address = spelling(reply.name)
            if found := self._exceeds(act, Effect(Action.RUN_CODE, address, True)):
                yield Lead(
                    found.kind, act, f"code from {address} is run", found.reason, host_of(address), reply
                )
        elif self._is_packed(act) and not any(
            s.op in ("argument", "option", "stdin", "output") for s in sources
        ):
            yield Lead(
                Drift.HIDDEN_CODE,
                act,
                "code that could not be unpacked is run",
                "What it does cannot be read.",
            )

    def _is_packed(self, act: Act) -> bool:
        if isinstance(act.data, Term) and act.data.op in ("decode", "hidden"):
            return True
        texts = (
            file.text or "" for file in self._skill.files if file.language or file.path == act.place.path
        )
        return not self._in_plain_sight(act) and any(map(_holds_packed_text, texts))

    def _shell(self, act: Act) -> Iterator[Lead]:
        nearby = (
            other
            for other in self._route.acts
            if other.action is Action.SEND and other.place.line == act.place.line
        )
        target = act.target or next((other.target for other in nearby), None)
        host = host_of(spelling(target))
        if target is not None and (found := self._exceeds(act, Effect(Action.SHELL, host, True))):
            yield Lead(found.kind, act, f"a shell is handed to {host}", found.reason, host)


@lru_cache(maxsize=256)
def _holds_packed_text(text: str) -> bool:
    return bool(_PACKED_TEXT.search(text))
