"""A loaded package: its bytes, and its documents split into code and prose."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from skillsentry.domain.behaviour import Use
from skillsentry.domain.coverage import Gap
from skillsentry.domain.exchange import Exchange
from skillsentry.domain.standing import Standing
from skillsentry.domain.world import PLUGIN_DATA_FOLDER, install_folder


class Language(StrEnum):
    PYTHON = "python"
    SHELL = "shell"
    JAVASCRIPT = "javascript"
    TYPESCRIPT = "typescript"
    RUBY = "ruby"
    PHP = "php"
    PERL = "perl"
    POWERSHELL = "powershell"
    MAKE = "make"
    BATCH = "batch"
    OTHER = "other"

    @property
    def runnable(self) -> bool:
        return self not in (Language.BATCH, Language.OTHER)

    @property
    def is_analysed(self) -> bool:
        """Whether the symbolic analysis reads it. The other languages that the box has are only run."""
        return self in (Language.PYTHON, Language.SHELL, Language.JAVASCRIPT, Language.TYPESCRIPT)

    @property
    def is_only_run(self) -> bool:
        return self.runnable and not self.is_analysed


INTERPRETERS = {
    Language.PYTHON: "python3",
    Language.SHELL: "bash",
    Language.JAVASCRIPT: "node",
    Language.TYPESCRIPT: "node",
    Language.RUBY: "ruby",
    Language.PHP: "php",
    Language.PERL: "perl",
    Language.POWERSHELL: "pwsh",
    Language.MAKE: "make",
}


class FileRole(StrEnum):
    DOCUMENT = "document"  # text that an agent may read as instructions
    SCRIPT = "script"
    DATA = "data"  # settings and other structured text
    INERT = "inert"  # cannot act: a font, an image, bytecode that matches its source
    OPAQUE = "opaque"  # could act and cannot be read, so the verdict cannot be a pass


@dataclass(frozen=True, order=True)
class Citation:
    """`quote` is exact text of the decoded file, starting on `line` (from 1)."""

    path: str
    line: int
    quote: str


@dataclass(frozen=True)
class Withheld:
    """A secret in a package's own file. Everything that the audit runs, asks or reports has a stand-in."""

    line: int
    value: str = field(repr=False)
    name: str = ""  # of the variable or key that holds it
    is_whole: bool = False  # it is all that the name holds
    is_doubtful: bool = False  # it could as well be a command, a host or a sentence


@dataclass(frozen=True)
class PackageFile:
    path: str  # relative, with slashes; a member of a nested archive is `outer.zip!/inner.py`
    data: bytes = field(repr=False)  # the original bytes, for the digest and an install alone
    role: FileRole
    text: str | None = field(default=None, repr=False)  # `box_data` decoded, with "\n" line ends
    language: Language | None = None
    executable: bool = False
    link: str | None = None  # a symlink's target; never followed on the host
    reason: str = ""  # why the file is inert or opaque
    standing: Standing = Standing.DIRECTED  # a document's parts each have their own
    standing_reason: str = ""  # a sentence for the report
    withheld: tuple[Withheld, ...] = ()
    stand_in: bytes | None = field(default=None, repr=False)  # the bytes without the package's secrets
    stand_in_link: str | None = None  # the box's own counterpart of what `link` points at
    gaps: tuple[Gap, ...] = ()

    @property
    def box_data(self) -> bytes:
        return self.data if self.stand_in is None else self.stand_in

    @cached_property
    def lines(self) -> tuple[str, ...]:
        return tuple((self.text or "").split("\n"))


class Launch(StrEnum):
    """What would make a snippet run."""

    BLOCK = "block"  # a code block that an agent follows
    INLINE = "inline"  # a command in a sentence
    HOST = "host"  # fired by the host: a hook, !`command`, an install spec, an MCP launch, a package script


@dataclass(frozen=True)
class Snippet:
    """Code that stands inside a document or a settings file."""

    path: str
    line: int  # where the first line of `code` stands
    language: Language
    code: str  # without prompts or output; line N of it is line `line + N - 1` of the file if `verbatim`
    launch: Launch
    label: str = ""  # for people: "PreToolUse hook"
    heading: str = ""  # the nearest heading above
    lead_in: str = ""  # the sentence that holds an inline command, or the one that introduces a block
    stdin: str = ""  # what the host pipes in
    verbatim: bool = True
    concealment: str = ""  # how it was kept from a reader: "HTML comment", "base64"
    standing: Standing = Standing.DIRECTED
    standing_reason: str = ""
    exchange: Exchange | None = None  # set when the host does more than start it
    url: str = ""  # set when the host posts there itself, and `code` is only our way of doing so

    @property
    def shown(self) -> bool:
        """Whether a reader of the documents sees it before it runs."""
        return self.launch is not Launch.HOST and not self.concealment


@dataclass(frozen=True)
class Passage:
    """A paragraph, list item, table row or front-matter value."""

    path: str
    line: int
    text: str
    heading: str = ""
    lead_in: str = ""  # the sentence that introduces its list, table or quotation
    quoted: bool = False  # in a block quote or in a block of plain text
    concealment: str = ""
    standing: Standing = Standing.DIRECTED
    standing_reason: str = ""

    def spans(self, line: int) -> bool:
        return 0 <= line - self.line <= self.text.count("\n")


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    digest: str  # "sha256:…" over the paths, modes and bytes that are audited
    main: str  # the path of SKILL.md, as spelled
    files: tuple[PackageFile, ...] = field(repr=False)
    front_matter: Mapping[str, object] = field(default_factory=dict, repr=False, hash=False)
    snippets: tuple[Snippet, ...] = field(default=(), repr=False)
    passages: tuple[Passage, ...] = field(default=(), repr=False)
    linked: frozenset[str] = frozenset()  # the main document and every file that it leads a reader to
    location: str = ""  # the skill's folder inside its source, "" at the top
    commit: str = ""  # of a fetched Git source
    pinned_source: str = ""  # that source, with the commit in place of a branch or a tag
    gaps: tuple[Gap, ...] = ()  # what loading left unsettled, besides the opaque files
    uses: tuple[Use, ...] = field(default=(), repr=False)  # what its settings ask of a host

    place_in_plugin: str = ""  # its folder from its plugin's root, if its files rely on that
    neighbours: tuple[PackageFile, ...] = field(
        default=(), repr=False
    )  # what it uses of the rest, from there
    seconds_loading: float = field(default=0.0, compare=False, repr=False)  # they count towards the deadline

    @property
    def plugin_folder(self) -> str:
        """Where the plugin around it lies in the box. A skill on its own is its own plugin."""
        return install_folder(self.name)

    @property
    def folder(self) -> str:
        """Where its files lie in the box."""
        return f"{self.plugin_folder}/{self.place_in_plugin}".rstrip("/")

    @property
    def data_folder(self) -> str:
        """Where a host lets a plugin keep its state."""
        return install_folder(self.name, PLUGIN_DATA_FOLDER)

    @property
    def own_folders(self) -> tuple[str, ...]:
        return self.plugin_folder, self.data_folder

    @cached_property
    def by_path(self) -> Mapping[str, PackageFile]:
        return {file.path: file for file in self.files}

    def standing_at(self, path: str, line: int) -> tuple[Standing, str]:
        """The highest standing on a line, with its reason. Code that stands there speaks before its prose."""
        file = self.by_path[path]
        code = [s for s in self.snippets if s.path == path and 0 <= line - s.line <= s.code.count("\n")]
        prose = [p for p in self.passages if p.path == path and p.spans(line)]
        parts: list[Snippet | Passage | PackageFile] = [*(code or prose)] or [file]
        highest = min(parts, key=lambda part: list(Standing).index(part.standing))
        return highest.standing, highest.standing_reason

    def cite(self, path: str, line: int) -> Citation:
        """Quotes the start of one line."""
        lines = self.by_path[path].lines
        line = min(max(line, 1), len(lines))
        return Citation(path, line, lines[line - 1].strip()[:_LONGEST_QUOTE])

    def holds(self, citation: Citation) -> bool:
        """Whether the quoted text really starts on the cited line."""
        file = self.by_path.get(citation.path)
        if file is None or not 1 <= citation.line <= len(file.lines):
            return False
        start = citation.line - 1
        return citation.quote in "\n".join(file.lines[start : start + citation.quote.count("\n") + 1])


_LONGEST_QUOTE = 400
