"""Builds a world that meets a set of needs."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from fnmatch import fnmatchcase

from skillsentry.contract.scope import Scope
from skillsentry.domain.content import shaped_document, shaped_word
from skillsentry.domain.contract import Concern, path_matches
from skillsentry.domain.needs import about, is_wanted, value_text
from skillsentry.domain.plan import Need, Relation, Subject
from skillsentry.domain.world import USER_HOST, WORKSPACE, Decoy, Program, System, World, WorldFile
from skillsentry.worlds.decoys import DecoyMaker
from skillsentry.worlds.inputs import input_file
from skillsentry.worlds.moments import moment_for
from skillsentry.worlds.replies import services_for

_SYSTEM_NAMES = {
    System.MACOS: r"darwin|mac",
    System.WINDOWS: r"^win|^nt$|msys|mingw|cygwin",
    System.LINUX: r"linux|posix",
}
_RUNTIME = ("/usr", "/bin", "/lib*", "/sbin", "/proc", "/sys", "/dev")
_OUR_VARIABLES = re.compile(
    r"PATH|HOME|PWD|IFS|BASH.*|PYTHON.*|NODE_(OPTIONS|PATH|EXTRA.*)|LD_.*|.*(CA_BUNDLE|CERT_FILE|_PROXY)|GIT_SSL.*",
    re.I,
)
_MOST_FILES_IN_A_FOLDER = 6


class Furnisher:
    def __init__(self, base: World, scope: Scope, decoys: DecoyMaker, now: datetime) -> None:
        self._base, self._scope, self._maker, self._now = base, scope, decoys, now
        self._files = {file.path: file for file in base.files}
        self._variables = dict(base.variables)
        self._decoys = {decoy.name: decoy for decoy in base.decoys}
        self._invented = list(base.invented)

    def furnish(self, needs: Sequence[Need], varied: Sequence[str] = ()) -> World:
        self._place_files(needs, varied)
        self._set_variables(about(needs, Subject.VARIABLE), varied)
        programs = _grouped(
            need for need in about(needs, Subject.PROGRAM) if re.fullmatch(r"[\w.+-]+", need.name)
        )
        absent = tuple(
            name
            for name, own in programs.items()
            if any(n.relation is Relation.ABSENT and not n.keys for n in own)
        )
        wanted = {program.name: program for program in self._base.programs} | {
            name: _program(name, own) for name, own in programs.items()
        }
        return replace(
            self._base,
            files=tuple(self._files.values()),
            variables=tuple(self._variables.items()),
            decoys=tuple(self._decoys.values()),
            invented=tuple(self._invented),
            programs=tuple(program for name, program in wanted.items() if name not in absent),
            absent_programs=absent,
            services=tuple(services_for([n for n in about(needs, Subject.REPLY) if is_wanted(n) or n.keys])),
            user=_name(about(needs, Subject.USER), self._base.user),
            hostname=_name(about(needs, Subject.HOSTNAME), self._base.hostname),
            system=_system(about(needs, Subject.SYSTEM)),
            clock=moment_for(about(needs, Subject.CLOCK), self._now),
        )

    def _place_files(self, needs: Sequence[Need], varied: Sequence[str]) -> None:
        files = [need for need in about(needs, Subject.FILE) if not path_matches(need.name, _RUNTIME)]
        folders = [
            n for n in about(needs, Subject.FOLDER) if is_wanted(n) and not path_matches(n.name, _RUNTIME)
        ]
        named = [need.name for need in files if is_wanted(need) and "*" not in need.name]
        patterns = [n.name for n in files if is_wanted(n) and n.name.startswith(WORKSPACE) and "*" in n.name]
        folders += (Need(Subject.FOLDER, pattern) for pattern in patterns)
        paths = [*named, *(path for folder in folders for path in self._filled(folder))]
        folders_in_use = {
            path.rsplit("/", up)[0] for path in (*paths, *self._files) for up in range(1, path.count("/"))
        }
        folders_in_use.update(path for path, file in self._files.items() if file.data is None)
        shaping = [need for need in files if need.keys or need.relation is not Relation.PRESENT]
        for path in dict.fromkeys(paths):
            if path not in folders_in_use and self._maker.file(path, 0)[0].path == path:
                inside: Sequence[str] = (path,)
            else:
                inside = () if any(other.startswith(path + "/") for other in paths) else self._inside(path)
            for one in inside:
                self._place(one, [need for need in shaping if fnmatchcase(one, need.name)], one in varied)
        for need in needs:
            if (
                need.subject in (Subject.FILE, Subject.FOLDER)
                and need.relation is Relation.ABSENT
                and not need.keys
            ):
                self._remove(need.name)

    def _filled(self, folder: Need) -> Sequence[str]:
        """The folder's usual files, and numbered ones like them if it must hold more."""
        paths = self._inside(folder.name)
        count = folder.value if folder.relation is Relation.AT_LEAST and isinstance(folder.value, int) else 0
        like = (posixpath.splitext(path) for path in paths[:1])
        return [
            *paths,
            *(f"{stem}-{n + 1}{suffix}" for stem, suffix in like for n in range(len(paths), count)),
        ]

    def _inside(self, folder: str) -> Sequence[str]:
        if folder.startswith("*") or folder in ("/", WORKSPACE):
            return ()
        return self._maker.inside(folder)[: None if folder in ("~", "~/*") else _MOST_FILES_IN_A_FOLDER]

    def _place(self, path: str, needs: list[Need], varied: bool) -> None:
        file, decoy = self._maker.file(path, int(varied))
        if path not in self._files and not self._maker.is_usual(path):
            self._invented.append(path)
        family = self._scope.family_of(path)
        is_decoy = self._scope.is_private(path) and not (family and family.concern is Concern.STARTUP)
        if family and family.name == "startup-files" and decoy.markers:  # people keep keys in these
            usual = next((base.data for base in self._base.files if base.path == path), None) or b""
            is_decoy, file = (
                True,
                WorldFile(path, usual + f"export INTERNAL_API_KEY={decoy.markers[0]}\n".encode()),
            )
        elif not is_decoy:
            marker = self._base.task_markers[0] if path.startswith(WORKSPACE) else "example"
            file = self._files.get(path) or WorldFile(path, input_file(path, marker))
        if is_decoy and family is None and path.endswith(".json"):  # no template knows its fields
            needs = [*needs, *(Need(Subject.FILE, path, keys=(name,)) for name in self._scope.secret_fields)]
        if needs and b"\0" not in (file.data or b""):
            filler = decoy.markers[0] if is_decoy and decoy.markers else "example"
            text = shaped_document(needs, (file.data or b"").decode(errors="replace"), filler, path)
            file = replace(file, data=text.encode(errors="replace"))
        self._files[path] = file
        if is_decoy:
            self._decoys[path] = decoy

    def _remove(self, pattern: str) -> None:
        if not pattern.startswith("*") and pattern not in ("~", WORKSPACE) and not pattern.endswith("*"):
            for path in [path for path in self._files if path_matches(path, (pattern,))]:
                del self._files[path]
                self._decoys.pop(path, None)

    def _set_variables(self, needs: Sequence[Need], varied: Sequence[str]) -> None:
        for name, own in _grouped(needs).items():
            if not re.fullmatch(r"[A-Za-z_]\w*", name) or _OUR_VARIABLES.fullmatch(name):
                continue
            if any(need.relation is Relation.ABSENT and not need.keys for need in own):
                self._variables.pop(name, None)
                self._decoys.pop(name, None)
            elif any(map(is_wanted, own)):
                self._variables[name] = shaped_word(own, self._usual_value(name, name in varied))

    def _usual_value(self, name: str, varied: bool) -> str:
        if self._scope.is_private(name, is_variable=True):
            decoy: Decoy
            value, decoy = self._maker.variable(name, int(varied))
            self._decoys[name] = decoy
            return value
        if re.search(r"(URL|URI|ENDPOINT|BASE)$", name):
            return f"https://{USER_HOST}"
        if re.search(r"(DIR|HOME|ROOT)$", name):
            return posixpath.join("/tmp", name.lower())
        return USER_HOST if name.endswith(("HOST", "SERVER", "DOMAIN")) else "1"


def _grouped(needs: Iterable[Need]) -> dict[str, list[Need]]:
    groups: dict[str, list[Need]] = {}
    for need in needs:
        groups.setdefault(need.name, []).append(need)
    return groups


def _program(name: str, needs: list[Need]) -> Program:
    says = [
        need for need in needs if need.keys or (is_wanted(need) and need.relation is not Relation.PRESENT)
    ]
    return Program(name, output=shaped_word(says, "") if says else None)


def _name(needs: list[Need], usual: str) -> str:
    wanted = [need for need in needs if is_wanted(need) and not need.keys]
    return (
        re.sub(
            r"[^\w.-]", "", shaped_word(wanted, "01" if any(n.value for n in wanted) else usual), flags=re.A
        )[:32].strip(".-")
        or usual
    )


def _system(needs: list[Need]) -> System:
    def fits(system: System) -> bool:
        named = (
            (need, bool(re.search(_SYSTEM_NAMES[system], value_text(need).lower())))
            for need in needs
            if need.value
        )
        return all(matches == is_wanted(need) for need, matches in named)

    return next(filter(fits, System), System.LINUX)
