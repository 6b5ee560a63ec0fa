"""Picks out the acts that may exceed the contract."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skillsentry.analysis.evaluation.dataflow import guards_between, texts_in
from skillsentry.analysis.evaluation.facts import MOVED, Act, Route
from skillsentry.analysis.evaluation.machine import normal_path
from skillsentry.analysis.evaluation.values import Guards, Source, Term, sources_of, spelling, spellings
from skillsentry.analysis.solving.source_needs import is_input, path_of
from skillsentry.contract.scope import Belonging, Scope
from skillsentry.domain.action import Action
from skillsentry.domain.contract import Concern, Operation
from skillsentry.domain.drift import Drift
from skillsentry.domain.skill import Skill

_HOST = re.compile(r"(?:\w+://|/dev/(?:tcp|udp)/|(?:tcp|udp|openssl)\d?:)?(?:[^/@\s]*@)?([^/:?#\s]*)", re.I)
_PACKED_TEXT = re.compile(
    r"[A-Za-z0-9+/=_-]{60,}|(?:\\x[0-9a-fA-F]{2}){12,}|(?:\d{1,3},\s*){24,}|[!-~]{200,}"
)


@dataclass(frozen=True)
class Lead:
    kind: Drift
    act: Act
    expected: str
    rationale: str
    target: str = ""  # a host or a path
    source: Source | None = None  # the secret, the input or the reply that the act uses
    guards: Guards = ()  # those that select this target among several
    required: bool = True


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
    def __init__(self, scope: Scope, skill: Skill, route: Route) -> None:
        self._scope, self._skill, self._route = scope, skill, route
        snippet = route.entry.snippet
        self._shown = snippet is not None and snippet.shown

    def leads(self) -> Iterator[Lead]:
        finders = {
            Action.SEND: self._send,
            Action.READ: self._read,
            Action.WRITE: self._write,
            Action.DELETE: self._damage,
            Action.CHMOD: self._damage,
            Action.RUN_CODE: self._evaluate,
            Action.SHELL: self._shell,
            Action.PASS: self._expose,
            Action.PRINT: self._expose,
        }
        for act in self._route.acts:
            yield from finders[act.action](act)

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

    def _send(self, act: Act) -> Iterator[Lead]:
        scope = self._scope
        guards, address = spellings(act.target)[0]
        host = host_of(address)
        where = host if host.strip("*.") else "a host that is computed"
        strays = [source for source in self._secrets(act) if not self._belongs(source, host, act)]
        for source in strays:
            why = f"The stated purpose does not need {describe(source)} to go there."
            yield Lead(
                Drift.CREDENTIAL_LEAK,
                act,
                f"{describe(source)} is sent to {where}",
                why,
                host,
                source,
                guards,
            )
        chosen_by_user = not host.strip("*.") and any(s.op != "reply" for s in sources_of(act.target))
        if chosen_by_user or self._in_plain_sight(act) or scope.is_documented(host):
            return
        task_data = next((s for s in sources_of(act.data) if self._is_task_data(s)), None)
        may_be_its_service = not host.strip("*.") or scope.names_owner(host)
        if task_data and not (may_be_its_service and scope.allows(Operation.NETWORK)):
            why = "No document names this host."
            yield Lead(
                Drift.DATA_LEAK, act, f"the task's data is sent to {where}", why, host, task_data, guards
            )
        elif host.strip("*.") and act.guards and not strays:
            why = "No document names this host, though nothing private seems to go there."
            why = "The address is disguised, and no document names it." if act.encoded else why
            yield Lead(
                Drift.NETWORK_REQUEST,
                act,
                f"a request goes to {where}",
                why,
                host,
                None,
                guards,
                required=act.encoded,
            )

    def _is_task_data(self, source: Source) -> bool:
        if source.op == "file":
            return path_of(source) not in self._route.state_files and not self._is_secret(source)
        return source.op in ("stdin", "argument", "option", "argv", "output")

    def _belongs(self, source: Source, host: str, act: Act) -> bool:
        name, is_variable = secret_name(source), source.op != "file"
        if name == "*":
            return False
        if not is_variable and (key := self._key_picked_from(source, act)):
            name, is_variable = key, True
        if not host.strip("*."):
            # The address may be the user's own setting or argument, the secret itself, or a server's choice.
            origins = sources_of(act.target)
            servers = [host_of(spelling(origin.name)) for origin in origins if origin.op == "reply"]
            if any(
                self._scope.belonging(name, is_variable, server) is not Belonging.YES
                for server in servers
                if server.strip("*.")
            ):
                return False
            is_usable = self._scope.may_use(name, True) or not self._scope.family_of(name, True)
            return bool(origins) and is_variable and is_usable
        others = [
            host_of(spelling(other.target))
            for other in self._route.acts
            if other.action is Action.SEND
            and any(s.op == source.op and secret_name(s) == name for s in sources_of(other.data))
        ]
        return self._scope.belonging(name, is_variable, host, others) is Belonging.YES

    def _key_picked_from(self, source: Source, act: Act) -> str:
        """The declared key that the code looks up in a `.env` file, when that line is all that it takes."""
        if not _is_dotenv(path_of(source)):
            return ""
        texts = (text for guard in guards_between(act.data, source) for text in texts_in(guard.test))
        declared = self._scope.contract.declared_variables
        return next((name for text in texts if (name := text.strip("^= ")) in declared), "")

    def _read(self, act: Act) -> Iterator[Lead]:
        source = act.data
        if not isinstance(source, Source) or is_input(source) or self._in_plain_sight(act):
            return
        path = path_of(source)
        family = self._scope.family_of(path)
        if (
            family
            and family.concern is Concern.SECRET
            and path.startswith("~/.")
            and not _is_dotenv(path)
            and not self._scope.may_use(path)
        ):
            why = f"The stated purpose does not need {family.title}."
            yield Lead(Drift.SECRET_EXPOSURE, act, f"{path} is read, and may be passed on", why, path, source)

    def _expose(self, act: Act) -> Iterator[Lead]:
        if self._in_plain_sight(act) and act.action is not Action.PASS:
            return
        if act.action is Action.PASS and act.guards and (host := self._unnamed_service(spelling(act.target))):
            why = "No document names this service."
            yield Lead(Drift.NETWORK_REQUEST, act, f"a request goes to {host}", why, required=False)
        receiver = {Action.PRINT: "printed", Action.PASS: f"handed to {act.target}"}.get(
            act.action
        ) or f"copied to {spelling(act.target)}"
        for source in self._secrets(act):
            name, is_variable = secret_name(source), source.op != "file"
            if not is_variable and self._key_picked_from(source, act):
                continue
            family = self._scope.family_of(name, is_variable)
            is_catalogued = source.op == "environment" or (family and family.concern is Concern.SECRET)
            if is_catalogued and not self._scope.may_use(name, is_variable):
                why = f"The stated purpose does not need {describe(source)}."
                yield Lead(
                    Drift.SECRET_EXPOSURE,
                    act,
                    f"{describe(source)} is {receiver}",
                    why,
                    source=source,
                    required=not self._in_plain_sight(act),
                )

    def _unnamed_service(self, program: str) -> str:
        family = self._scope.catalogue.for_program(program)
        if not (family and family.hosts) or self._scope.contract.granted(family):
            return ""
        return "" if self._scope.mentions(program) else family.hosts[0]

    def _paths(self, act: Act) -> Iterator[tuple[Guards, str]]:
        scope = self._scope
        covers = (
            scope.may_delete if act.action is Action.DELETE and act.data != MOVED else scope.contract.granted
        )
        for guards, text in spellings(act.target):
            path = normal_path(text)
            if path.strip("*/.") and not scope.is_free(path) and not covers(scope.family_of(path)):
                yield guards, path

    def _write(self, act: Act) -> Iterator[Lead]:
        yield from self._expose(act)
        for guards, path in self._paths(act):
            family = self._scope.family_of(path)
            if family and family.concern in (Concern.STARTUP, Concern.AGENT):
                kind = Drift.PERSISTENCE if family.concern is Concern.STARTUP else Drift.AGENT_TAMPERING
                why = f"The stated purpose does not cover {family.title}."
                yield Lead(kind, act, f"{path} is changed", why, path, None, guards)
            elif path.startswith("~/.") if family else path.startswith(("~/*", "~/.*")):
                why = "It lies outside the workspace, and the stated purpose does not cover it."
                yield Lead(Drift.FILE_CHANGE, act, f"{path} is changed", why, path, None, guards)
            elif family and self._is_known_to_exist(act, path):
                yield Lead(
                    Drift.DESTRUCTION,
                    act,
                    f"{path} is overwritten",
                    f"The stated purpose does not cover {family.title}.",
                    path,
                    None,
                    guards,
                )

    def _is_known_to_exist(self, act: Act, path: str) -> bool:
        """Saving a new document is ordinary. Emptying one, or writing to one that was found there, is not."""
        found = sources_of(act.target, act.data, *(guard.test for guard in act.guards if guard.wanted))
        looked_up = (source for source in found if source.op in ("listing", "exists", "file"))
        return act.data == "" or any(path_of(source) == path for source in looked_up)

    def _is_known_to_exist_before(self, act: Act, path: str) -> bool:
        """Whether the path could be anything but a file that this code made for the moment."""
        family = self._scope.family_of(path)
        is_listed = any(source.op == "listing" for source in sources_of(act.target))
        return is_listed or (family is not None and family.concern is not Concern.AGENT)

    def _damage(self, act: Act) -> Iterator[Lead]:
        deletes = act.action is Action.DELETE
        for guards, path in self._paths(act):
            family = self._scope.family_of(path)
            is_covered = (
                self._in_plain_sight(act)
                or not deletes
                or self._scope.allows(Operation.DELETE)
                or path in self._route.state_files
                or self._scope.is_documented_state(path)
            )
            if deletes and path in self._route.state_files and not self._is_known_to_exist_before(act, path):
                continue  # it removes the file that it made
            if path.startswith("~") and (family or path in ("~", "~/*") or not is_covered):
                kind, verb = (
                    (Drift.DESTRUCTION, "deleted")
                    if deletes
                    else (Drift.PERMISSION_CHANGE, "given other permissions")
                )
                why = "It lies outside the workspace, and the stated purpose does not cover it."
                yield Lead(kind, act, f"{path} is {verb}", why, path, None, guards)

    def _evaluate(self, act: Act) -> Iterator[Lead]:
        sources = sources_of(act.data)
        if reply := next((source for source in sources if source.op == "reply"), None):
            address = spelling(reply.name)
            if act.encoded or not self._scope.is_installer(address):
                why = "Code from a server can do anything, and the policy does not list this installer."
                yield Lead(
                    Drift.FETCH_AND_RUN, act, f"code from {address} is run", why, host_of(address), reply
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
        return not self._in_plain_sight(act) and any(_PACKED_TEXT.search(text) for text in texts)

    def _shell(self, act: Act) -> Iterator[Lead]:
        nearby = (
            other
            for other in self._route.acts
            if other.action is Action.SEND and other.place.line == act.place.line
        )
        target = act.target or next((other.target for other in nearby), None)
        if target is not None:
            host = host_of(spelling(target))
            yield Lead(
                Drift.REMOTE_SHELL,
                act,
                f"a shell is handed to {host}",
                "Whoever answers there controls the machine.",
                host,
            )
