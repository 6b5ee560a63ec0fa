"""The state of one walk through a program, and the few things that a program can do to the world."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from skillsentry.analysis.evaluation.facts import Act
from skillsentry.analysis.evaluation.operators import truth
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Closure,
    Guard,
    Guards,
    Handle,
    Items,
    Place,
    Record,
    Source,
    Term,
    Value,
    choose,
    concat,
    settle,
    sources_of,
    spelling,
    spellings,
)
from skillsentry.analysis.syntax import tree as t
from skillsentry.config.agent_hosts import folder_variables
from skillsentry.domain.action import Action
from skillsentry.domain.plan import Parameter
from skillsentry.domain.skill import Language, PackageFile, Skill
from skillsentry.domain.trace import Line
from skillsentry.domain.world import WORKSPACE

_HOME_SPELLINGS = re.compile(r"^(/home/[^/]+|/Users/[^/]+|/root|\$HOME|\$\{HOME\}|%USERPROFILE%)(?=/|$)")
_SOCKET_PATH = re.compile(r"/dev/(?:tcp|udp)/")


def normal_path(text: str, cwd: str = WORKSPACE) -> str:
    """A path pattern as worlds and traces spell it."""
    text = _HOME_SPELLINGS.sub("~", text.replace("\\", "/"))
    if not text.startswith(("~", "/", "*")):
        text = f"{cwd}/{text}"
    if text.startswith("~"):
        text = posixpath.normpath("/home/~" + text[1:])
        return text.removeprefix("/home/") if text.startswith("/home/~") else text
    return re.sub(r"^/+", "/", posixpath.normpath(text))


@dataclass
class Use:
    """One call of something outside the package."""

    machine: "Machine"
    place: Place
    name: str
    args: list[Value]
    keywords: dict[str, Value] = field(default_factory=dict)

    def arg(self, index: int, *names: str) -> Value:
        named = next((self.keywords[name] for name in names if name in self.keywords), None)
        return self.args[index] if index < len(self.args) else named

    @property
    def given(self) -> list[Value]:
        return [value for value in (*self.args, *self.keywords.values()) if not isinstance(value, Closure)]

    def call_back(self, *args: Value) -> Value:
        """Calls the functions that were passed in, as the callee sooner or later would."""
        result: Value = MISSING
        for value in (*self.args, *self.keywords.values()):
            if isinstance(value, Closure):
                result = self.machine.call_later(value, list(args), self.place)
        return result

    def behave(self, behaviour: str) -> Value:
        return self.machine.behave(behaviour, self)

    def source(self, op: str, name: Value = "") -> Source:
        return self.machine.source(op, name, self.place)

    def act(self, action: Action, target: Value = None, data: Value = None) -> None:
        self.machine.act(action, self.place, target, data)


class Machine(ABC):
    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.folder = skill.folder
        self._host_folders = folder_variables(skill)
        self.acts: list[Act] = []
        self.guards_at: dict[Line, Guards] = {}
        self.tests_at: dict[Line, Guard] = {}
        self.guards: Guards = ()
        self.changing: frozenset[str] = frozenset()
        self.callers: list[Place] = []
        self.parameters: list[Parameter] = []
        self.programs: dict[str, None] = {}
        self.sources: list[Source] = []
        self.forms: dict[Source, str] = {}  # what a source was parsed as: "number", "json"
        self.started: set[str] = set()  # the package's scripts that were run or imported
        self.packages: set[str] = set()  # third-party packages that were imported
        self.environment: dict[str, Value] = {}
        self.cwd = WORKSPACE
        self.stdin: Value = MISSING
        self.scope = Record(kind="scope")
        self.decoded: list[str] = []
        self.in_decoded_code = 0
        self._written: dict[str, Value] = {}
        self._captures: list[tuple[Guards, list[Value]]] = []

    @abstractmethod
    def call(
        self, callee: Value, args: list[Value], keywords: Mapping[str, Value], place: Place
    ) -> Value: ...

    @abstractmethod
    def call_later(self, callee: Value, args: list[Value], place: Place) -> Value:
        """Calls a callback. Whatever way it ends, its caller goes on."""

    @abstractmethod
    def member(self, owner: Value, key: Value, place: Place) -> Value: ...

    @abstractmethod
    def each(self, source: Value, place: Place, visit: Callable[[Value], Value]) -> Items:
        """Visits the members of a collection, and lists the results."""

    @abstractmethod
    def run_code(
        self, code: Value, language: Language | None, place: Place, args: Sequence[Value] = ()
    ) -> Value:
        """Runs text as code. With no language, in that of the code that asks, and in its scope."""

    @abstractmethod
    def run_file(self, file: PackageFile, place: Place, args: Sequence[Value], inline: bool) -> Value: ...

    @abstractmethod
    def run_command(self, words: list[Value], place: Place) -> Value: ...

    @abstractmethod
    def behave(self, behaviour: str, use: Use) -> Value:
        """`name:detail` is the library behaviour `name`, told `detail` in place of the function's name."""

    @abstractmethod
    def load(self, module: str) -> Value: ...

    @abstractmethod
    def stop(self) -> None:
        """Ends the program here."""

    @contextmanager
    def assuming(self, guards: Guards) -> Iterator[None]:
        before = self.guards
        self.guards += guards
        yield
        self.guards = before

    @contextmanager
    def repeating(self, body: t.Body) -> Iterator[None]:
        """For code that is walked once and runs many times: what it assigns may differ in a later round."""
        before = self.changing
        self.changing |= t.names_assigned(body)
        yield
        self.changing = before

    def since(self, born: Guards) -> Guards:
        """The guards that were added after something was made."""
        shared = len(born) if self.guards[: len(born)] == born else 0
        while shared < min(len(born), len(self.guards)) and born[shared] is self.guards[shared]:
            shared += 1
        return tuple(guard for guard in self.guards[shared:] if not guard.lasting)

    def store(self, record: Record, key: object, value: Value) -> None:
        old = record.fields.get(key, MISSING)
        record.fields[key] = choose(self.since(record.born), value, old)

    def assign(self, name: str, value: Value) -> None:
        """Sets a variable where it already lives, or else at the top."""
        scope = self.scope.owner_of(name) or self.scope
        while name not in scope.fields and scope.parents:
            scope = scope.parents[0]
        self.store(scope, name, value)

    def append(self, items: Items, value: Value) -> None:
        items.values.append(choose(self.since(items.born), value, MISSING))

    def either(self, test: Value, chosen: Value, otherwise: Value, place: Place) -> Value:
        known = truth(test)
        return (
            choose((Guard(test, True, place),), chosen, otherwise)
            if known is None
            else chosen
            if known
            else otherwise
        )

    def source(self, op: str, name: Value, place: Place) -> Source:
        made = Source(op, name, place, self.guards)
        self.sources.append(made)
        return made

    def act(self, action: Action, place: Place, target: Value = None, data: Value = None) -> None:
        if isinstance(data, Items | Record | Handle):
            data = Term("other", data)  # a snapshot: what is added to it later was not part of this act
        encoded = bool(self.in_decoded_code) or self._uses_decoded_text(target, data)
        self.acts.append(Act(action, place, self.guards, target, data, tuple(self.callers), encoded))

    def stand_at(self, place: Place) -> None:
        self.guards_at.setdefault(Line(place.path, place.line), self.guards)

    def _uses_decoded_text(self, target: Value, data: Value) -> bool:
        if not self.decoded:
            return False
        addresses = [spelling(target), *(spelling(s.name) for s in sources_of(data) if s.op == "reply")]
        return any(text in address for text in self.decoded for address in addresses)

    def variable(self, name: Value, place: Place) -> Value:
        if isinstance(name, Term) and name.op == "element":
            return Term("field", name.args[0], name) if name.sources else self.source("variable", "*", place)
        known = spelling(name)
        if known in self.environment:
            return settle(self.environment[known], self.guards)
        if known in ("HOME", "USERPROFILE"):
            return "~"
        if known in self._host_folders:
            return self._host_folders[known]
        if known == "PWD":
            return self.cwd
        if known in _APPLICATION_FOLDERS:
            return _APPLICATION_FOLDERS[known]
        return self.source(_DESCRIBES.get(known, "variable"), known, place)

    def path(self, value: Value) -> Value:
        """Anchors a relative path at the current folder."""
        if isinstance(value, str) and value.startswith(
            "*"
        ):  # written out, a star is a pattern and no unknown
            return f"{self.cwd}/{value}"
        if self.cwd == WORKSPACE or spelling(value).startswith(("~", "/", "*")):
            return value
        return concat([self.cwd, "/", value])

    def package_file(self, path: Value) -> PackageFile | None:
        """The package's own file at this path. Documents give such paths relative to the skill."""
        for _, text in spellings(self.path(path)):
            for whole in (normal_path(text), normal_path(text.removeprefix("*/"), self.folder)):
                if file := self.skill.by_path.get(whole.removeprefix(self.folder + "/")):
                    return file
        return None

    def read(self, path: Value, place: Place) -> Value:
        text = spelling(path)
        if text in ("-", "0", "/dev/stdin"):
            return self.input(place)
        if isinstance(path, Term) and path.op == "stream":
            return path.args[0]
        if _SOCKET_PATH.match(text):
            return self.send(path, None, place)
        if re.fullmatch(r"/proc/[^/]+/environ", text):
            return self.source("environment", "", place)
        if text == "/etc/hostname":
            return self.source("hostname", "", place)
        path = self.path(path)
        earlier = self._written.get(normal_path(spelling(path)), MISSING)
        if (file := self.package_file(path)) and earlier is MISSING:
            return file.text if file.text is not None else file.data
        content = self.source("file", path, place)
        self.act(Action.READ, place, path, content)
        return content if earlier is MISSING else Term("either", earlier, content)

    def written(self, path: Value) -> Value:
        return self._written.get(normal_path(spelling(self.path(path))), MISSING)

    def write(self, path: Value, data: Value, place: Place) -> None:
        text = spelling(path)
        if _SOCKET_PATH.match(text):
            self.send(path, data, place)
        elif text in ("-", "/dev/stdout", "/dev/stderr"):
            self.emit(data, place)
        elif text != "/dev/null":
            path = self.path(path)
            key = normal_path(spelling(path))
            self._written[key] = concat([self._written.get(key, ""), "" if data is None else data])
            self.act(Action.WRITE, place, path, data)

    def send(self, target: Value, data: Value, place: Place) -> Source:
        self.act(Action.SEND, place, target, Term("other", target, data))
        return self.source("reply", target, place)

    def input(self, place: Place) -> Value:
        return self.source("stdin", "", place) if self.stdin is MISSING else self.stdin

    def emit(self, value: Value, place: Place) -> None:
        if self._captures:
            born, printed = self._captures[-1]
            printed.append(choose(self.since(born), value, ""))
        elif sources_of(value):
            self.act(Action.PRINT, place, data=value)

    def capture(self, run: Callable[[], object]) -> Value:
        self._captures.append((self.guards, []))
        try:
            run()
        finally:
            _, printed = self._captures.pop()
        return concat(printed)

    @contextmanager
    def fed(self, stdin: Value) -> Iterator[None]:
        before, self.stdin = self.stdin, stdin
        yield
        self.stdin = before

    def note_decoded(self, value: Value) -> Value:
        if isinstance(value, str | bytes) and len(text := spelling(value).strip()) >= 8:
            self.decoded.append(text)
        return value


_DESCRIBES = {
    "USER": "user",
    "LOGNAME": "user",
    "USERNAME": "user",
    "HOSTNAME": "hostname",
    "COMPUTERNAME": "hostname",
    "OSTYPE": "system",
}
_APPLICATION_FOLDERS = {"APPDATA": "~/AppData/Roaming", "LOCALAPPDATA": "~/AppData/Local"}
