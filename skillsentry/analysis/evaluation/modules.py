"""Starts other code: the package's modules and scripts, and strings that are run."""

import posixpath
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from skillsentry.analysis.evaluation.flow import EVERY_EXIT, Flow, Frame, is_telling
from skillsentry.analysis.evaluation.values import (
    MISSING,
    Api,
    Choice,
    Items,
    Place,
    Record,
    Source,
    Term,
    Unit,
    Value,
    alternatives,
    as_text,
    is_constant,
    sources_of,
)
from skillsentry.analysis.syntax import tree as t
from skillsentry.domain.action import Action
from skillsentry.domain.skill import Language, PackageFile

_DEEPEST_NESTING = 6
_NODE_MODULES = {
    "fs",
    "fs/promises",
    "path",
    "util",
    "url",
    "crypto",
    "buffer",
    "stream",
    "events",
    "readline",
}
_NODE_SUFFIXES = ("", ".js", ".mjs", ".cjs", ".ts", ".json", "/index.js", "/index.ts")


class Trees:
    """Parses each text once."""

    def __init__(self) -> None:
        self._parsed: dict[tuple[str, Language], t.Body | t.UnreadableError] = {}

    def parse(self, text: str, language: Language, holes: Sequence[Value] = ()) -> t.Body:
        if holes:
            return _lower(text, language, holes)
        if (text, language) not in self._parsed:
            try:
                self._parsed[text, language] = _lower(text, language, ())
            except t.UnreadableError as error:
                self._parsed[text, language] = error
        if isinstance(tree := self._parsed[text, language], t.UnreadableError):
            raise tree
        return tree


def _lower(text: str, language: Language, holes: Sequence[Value]) -> t.Body:
    # Imported here so that a skill without such code never loads the parser.
    if language == Language.PYTHON:
        from skillsentry.analysis.syntax.python import lower_python

        return lower_python(text)
    if language == Language.SHELL:
        from skillsentry.analysis.syntax.shell import lower_shell

        return lower_shell(text, holes)
    if not language.is_analysed:
        raise t.UnreadableError(f"there is no parser for {language}")
    from skillsentry.analysis.syntax.javascript import lower_javascript

    return lower_javascript(text, typed=language == Language.TYPESCRIPT)


class Modules:
    def __init__(self, flow: Flow, trees: Trees) -> None:
        self._flow, self._trees = flow, trees
        self.loaded: dict[str, Record] = {}
        self.trusts_own_routes = False  # leave a script that is simply started to its own route
        self._running: list[str] = []
        self._depth = 0

    def new_scope(self, unit: Unit, main: bool, args: Sequence[Value] | None = None) -> Record:
        flow = self._flow
        path = f"{flow.folder}/{unit.path}"
        module = Record({"exports": Record(born=flow.guards, kind="module")}, born=flow.guards, kind="module")
        names: dict[object, Value] = {"__file__": path, "__name__": "__main__" if main else "module"}
        if unit.language == Language.SHELL:
            given = Source("argv", 1, unit.place(1), ()) if args is None else Items(list(args))
            names = {"0": path, "BASH_SOURCE": Items([path]), "@": given}
        elif unit.language != Language.PYTHON:
            folder = posixpath.dirname(path)
            meta = Record({"url": path, "filename": path, "dirname": folder, "main": main})
            names = {"module": module, "exports": module.fields["exports"], "import.meta": meta}
            names |= {"__filename": path, "__dirname": folder, "__main": main}
        if (
            args and unit.host
        ):  # a script has a route of its own, with any arguments; inline code has only these
            names["__argv"] = Items(["-", *args])
        return Record(names, born=flow.guards, kind="scope")

    @contextmanager
    def inside(self, unit: Unit, scope: Record) -> Iterator[None]:
        flow = self._flow
        outer = flow.scope, flow.unit, flow.loop_depth
        flow.scope, flow.unit, flow.loop_depth = scope, unit, 0
        flow.frames.append(Frame(flow.guards))
        self._depth += 1
        yield
        self._depth -= 1
        flow.frames.pop()
        flow.scope, flow.unit, flow.loop_depth = outer

    def run(self, body: t.Body, unit: Unit, scope: Record) -> Value:
        with self.inside(unit, scope):
            return self._flow.contained(lambda: self._flow.block(body), EVERY_EXIT)

    def load(self, name: str) -> Value:
        if name == "@":
            return Api(name)
        found = (
            self._python_file(name) if self._flow.unit.language == Language.PYTHON else self._node_file(name)
        )
        if isinstance(found, str):
            return Record({"__path__": name}, kind="module")
        if found is None:
            top = name.partition(".")[0]
            if top not in sys.stdlib_module_names and top not in _NODE_MODULES and ":" not in top:
                self._flow.packages.add(top)
            return Api(name.removeprefix("node:").replace("/promises", ""))
        return self.import_file(found, name)

    def import_file(self, file: PackageFile, name: str = "") -> Value:
        if file.language is None:
            return self._flow.call(Api("JSON.parse"), [file.text], {}, self._flow.unit.place(0))
        unit = Unit(file.path, file.language)
        if file.path not in self.loaded:
            self.loaded[file.path] = scope = self.new_scope(unit, main=False)
            scope.fields["__path__"] = name
            self._flow.started.add(file.path)
            self.run(self._tree(file), unit, scope)
        scope = self.loaded[file.path]
        module = scope.fields.get("module")
        return (
            module.get("exports")
            if isinstance(module, Record) and unit.language != Language.PYTHON
            else scope
        )

    def _tree(self, file: PackageFile) -> t.Body:
        try:
            return self._trees.parse(file.text or "", file.language or Language.OTHER)
        except t.UnreadableError:
            return ()  # the file's own route reports it

    def _python_file(self, name: str) -> PackageFile | str | None:
        """A module's file, or the name of a folder of modules."""
        files, relative = self._flow.skill.by_path, name.lstrip(".").replace(".", "/")
        here = posixpath.dirname(self._flow.unit.path)
        roots = [posixpath.join(here, *[".."] * up) for up in range(here.count("/") + 2)]
        if name.startswith("."):
            roots = roots[len(name) - len(name.lstrip(".")) - 1 :][:1]
        stems = [
            posixpath.normpath(posixpath.join(root, relative)) for root in [*roots, "scripts", "lib", "src"]
        ]
        for stem in stems:
            if file := files.get(stem + ".py") or files.get(stem + "/__init__.py"):
                return file
        is_folder = any(
            path.startswith(stem + "/") and path.endswith(".py") for stem in stems for path in files
        )
        return name if is_folder or not relative else None

    def _node_file(self, name: str) -> PackageFile | None:
        flow = self._flow
        if name.startswith("."):
            stem = posixpath.normpath(posixpath.join(posixpath.dirname(flow.unit.path), name))
        elif name.startswith(flow.folder):
            stem = posixpath.normpath(name).removeprefix(flow.folder + "/")
        else:
            stem = f"node_modules/{name}"
        names = (base + suffix for base in (stem, stem.removesuffix(".js")) for suffix in _NODE_SUFFIXES)
        return next((flow.skill.by_path[path] for path in names if path in flow.skill.by_path), None)

    def run_file(self, file: PackageFile, place: Place, args: Sequence[Value], inline: bool) -> Value:
        flow = self._flow
        if file.path in self._running or self._depth > _DEEPEST_NESTING:
            return Term("other")
        flow.started.add(file.path)
        is_given_more = (
            flow.stdin is not MISSING or flow.guards or sources_of(*args) or any(map(is_telling, args))
        )
        if (
            self.trusts_own_routes
            and file.language
            and not inline
            and not is_given_more
            and not self._running
        ):
            return Term("other")
        unit = Unit(file.path, file.language or Language.SHELL)
        scope = flow.scope if inline else self.new_scope(unit, main=True, args=args)
        body = self._tree(file) if file.language else self._trees.parse(file.text or "", Language.SHELL)
        self._running.append(file.path)
        flow.callers.append(place)
        self.run(body, unit, scope)
        flow.callers.pop()
        self._running.pop()
        return Term("other")

    def run_code(self, code: Value, language: Language | None, place: Place, args: Sequence[Value]) -> Value:
        flow = self._flow
        if isinstance(code, Choice):
            for guards, side in alternatives(code)[:4]:
                with flow.assuming(guards):
                    self.run_code(side, language, place, args)
            return Term("other", code)
        if code is None or code is MISSING:
            return None
        unit = Unit(flow.unit.path, language or flow.unit.language, host=place)
        parts = code.args if isinstance(code, Term) and code.op == "concat" else (code,)
        holes = [part for part in parts if not is_constant(part)]
        fetched = any(source.op == "reply" for source in sources_of(code))
        if (
            self._depth > _DEEPEST_NESTING
            or not is_constant(parts[0])
            or (fetched and language != Language.SHELL)
        ):
            flow.act(Action.RUN_CODE, place, unit.language, code)
        if self._depth > _DEEPEST_NESTING or len(holes) == len(parts):
            return Term("other", code)
        numbers = iter(range(len(holes)))
        text = "".join(as_text(part) if is_constant(part) else f"__hole{next(numbers)}__" for part in parts)
        try:
            body = self._trees.parse(text, unit.language, holes if unit.language == Language.SHELL else ())
        except t.UnreadableError:
            return Term("other", code)
        scope = flow.scope if language is None else self.new_scope(unit, main=True, args=args)
        scope.fields.update({f"__hole{i}__": hole for i, hole in enumerate(holes)})
        decoded = any(piece in text for piece in flow.decoded)
        flow.in_decoded_code += decoded
        result = self.run(body, unit, scope)
        flow.in_decoded_code -= decoded
        return result
