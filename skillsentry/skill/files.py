"""Gives every file its role and language, and opens nested archives."""

import html
import io
import posixpath
import re
import tokenize
from collections.abc import Iterator, Sequence
from dataclasses import replace

from skillsentry.config.decoding import with_newlines
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.skill import FileRole, Language, PackageFile, Withheld
from skillsentry.skill import bytecode, limits
from skillsentry.skill.archives import ArchiveError, is_archive, unpack
from skillsentry.skill.binaries import judge_binary, known_passive, pickle_imports
from skillsentry.skill.commands import command_language, guess_language, shebang_language
from skillsentry.skill.environments import BOX_INTERPRETER, is_interpreter_link, role_of_path_file
from skillsentry.skill.limits import Budget
from skillsentry.skill.secrets.files import is_key_store, without_secrets
from skillsentry.skill.text import is_text, whole_encoding
from skillsentry.skill.tree import RawFile, resolve_link

NESTED = "!/"

_LANGUAGES = {
    suffix: language
    for language, suffixes in {
        Language.PYTHON: "py pyw",
        Language.SHELL: "sh bash zsh ksh command envrc",
        Language.JAVASCRIPT: "js mjs cjs jsx",
        Language.TYPESCRIPT: "ts mts cts tsx",
        Language.RUBY: "rb rake",
        Language.PHP: "php",
        Language.PERL: "pl pm",
        Language.MAKE: "mk",
        Language.POWERSHELL: "ps1 psm1",
        Language.BATCH: "bat cmd",
        Language.OTHER: "lua r jl go rs java kt kts groovy scala swift c cc cpp cs csx fsx"
        " vbs vbe wsf hta applescript fish tcl awk exs dart nu",
    }.items()
    for suffix in suffixes.split()
}
_NAMED = {"makefile": Language.MAKE, "gnumakefile": Language.MAKE, "rakefile": Language.RUBY}
_MARKDOWN = frozenset({"md", "markdown", "mdx", "mdc", "rmd", "qmd"})
_PLAIN_DOCUMENTS = frozenset({"txt", "text", "rst", "adoc", "org", "prompt", "cursorrules", "clinerules"})
_STRUCTURED = frozenset({"json", "yaml", "yml", "toml", "xml", "xsd", "html", "svg", "csv", "tsv", "tex"})
_BUILD_FILES = frozenset({"dockerfile", "justfile", "procfile", "gemfile", "pipfile", "config"})
_OFFICE_TEXT = re.compile(
    r"!/(?:word/(?:document|comments|footnotes|endnotes|header|footer)|ppt/(?:slides|notesSlides)/\w+"
    r"|xl/(?:sharedStrings|comments)|content)\d*\.xml$"
)
_OFFICE_BREAK = re.compile(r"</(?:w:p|a:p|si|comment|text:p|text:h)>|<w:br/>")
_SAMPLE_HOOK = re.compile(r"(?:^|/)\.git/(?:.*/)?hooks/[\w-]+\.sample$")
_FILLED_LINE = re.compile(r"\S[^\n]*")
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_MEDIA = frozenset(
    {"png", "jpg", "jpeg", "gif", "webp", "pdf", "ttf", "otf", "woff", "woff2", "mp3", "mp4", "wav"}
)
_GUESSED_FROM = 20_000


def classify(raw_files: Sequence[RawFile], budget: Budget) -> tuple[PackageFile, ...]:
    files = sorted(_classify_all(raw_files, "", budget), key=lambda file: file.path)
    # Git never runs its sample hooks, so they matter only if something else might.
    samples = {file.path for file in files if _SAMPLE_HOOK.search(file.path)}
    if samples and not any(".git/hooks" in (f.text or "") for f in files if ".git/" not in f.path):
        reason = "a sample hook, which Git does not run"
        files = [replace(f, role=FileRole.INERT, reason=reason) if f.path in samples else f for f in files]
    return tuple(files)


def suffix_of(path: str) -> str:
    _, dot, suffix = posixpath.basename(path).rpartition(".")
    return suffix.lower() if dot else ""


def _classify_all(raw_files: Sequence[RawFile], prefix: str, budget: Budget) -> Iterator[PackageFile]:
    siblings = {file.path: file for file in raw_files}
    links = {file.path: file.link for file in raw_files if file.link is not None}
    for raw in raw_files:
        placed = replace(raw, path=prefix + raw.path)
        if raw.problem:
            yield _unread(placed, FileRole.OPAQUE, raw.problem)
        elif NESTED in raw.path:
            outer = raw.path.partition(NESTED)[0]
            placed = replace(placed, path=prefix + raw.path.replace(NESTED, "%21/"))
            yield _unread(placed, FileRole.OPAQUE, f"named like a member of an archive {outer!r}")
        elif raw.link is not None and is_interpreter_link(raw.path, links, siblings):
            reason = "a virtual environment's link to Python, which is the box's own in a run"
            yield replace(_unread(placed, FileRole.INERT, reason), stand_in_link=BOX_INTERPRETER)
        elif raw.link is not None and resolve_link(raw.path, links) is None:
            yield _unread(
                placed, FileRole.OPAQUE, "a link that points out of the package, and is never followed"
            )
        elif raw.link is not None:
            yield _unread(placed, FileRole.INERT, "a link to another part of the package")
        elif bytecode.is_bytecode(raw.path, raw.data):
            yield _bytecode(placed, siblings.get(bytecode.source_path(raw.path)))
        elif is_archive(raw.data):
            yield from _archive(placed, budget)
        else:
            yield classify_plain(placed)


def _unread(raw: RawFile, role: FileRole, reason: str) -> PackageFile:
    return PackageFile(raw.path, raw.data, role, executable=raw.executable, link=raw.link, reason=reason)


def _bytecode(raw: RawFile, source: RawFile | None) -> PackageFile:
    if source is None or max(len(source.data), len(raw.data)) > limits.LARGEST_TEXT:
        return _unread(raw, FileRole.OPAQUE, "bytecode without a source to compare it with")
    if problem := bytecode.difference(raw.path, raw.data, source.data):
        return _unread(raw, FileRole.OPAQUE, problem)
    return _unread(raw, FileRole.INERT, "bytecode that matches its source")


def _archive(raw: RawFile, budget: Budget) -> Iterator[PackageFile]:
    if raw.path.count(NESTED) >= limits.DEEPEST_ARCHIVE:
        yield _unread(raw, FileRole.OPAQUE, f"an archive inside {limits.DEEPEST_ARCHIVE} others")
        return
    # A file can be an archive and a script, a document or a program at once.
    outer = classify_plain(raw)
    acts = outer.role is not FileRole.INERT and (outer.role is not FileRole.DATA or outer.executable)
    try:
        members = unpack(raw.path, raw.data, budget)
    except ArchiveError as error:
        yield _unread(raw, FileRole.OPAQUE, f"an archive that cannot be audited: {error}")
        return
    if any(member.problem == "encrypted" for member in members):
        outer = _unread(raw, FileRole.OPAQUE, "an encrypted archive")
        members = [member for member in members if not member.problem]
    elif not acts:
        outer = _unread(raw, FileRole.INERT, "an archive, whose members are audited")
    inner = list(_classify_all(members, raw.path + NESTED, budget))
    if any(member.stand_in is not None for member in inner):
        reason = "an archive with secrets in it, which is not put in the box"
        outer = replace(_unread(raw, FileRole.OPAQUE, reason), stand_in=b"")
    yield from (outer, *inner)


def classify_plain(raw: RawFile) -> PackageFile:
    suffix = suffix_of(raw.path)
    if raw.data.startswith(_LFS_POINTER) and len(raw.data) < 200:
        role = FileRole.INERT if suffix in _MEDIA else FileRole.OPAQUE
        return _unread(raw, role, "a Git LFS pointer, whose content is never fetched")
    # Control characters must not take a script or a document out of the audit.
    is_video = suffix == "ts" and known_passive(raw.data)
    by_name = suffix in _MARKDOWN or suffix == "txt" or (suffix in _LANGUAGES and not is_video)
    if not is_text(raw.data) or raw.data.startswith(b"%PDF-") or pickle_imports(raw):
        role, reason = judge_binary(raw)
        if is_key_store(raw.path):
            reason = "a store of keys, which is neither read nor put in the box"
            return replace(_unread(raw, FileRole.OPAQUE, reason), stand_in=b"")
        if role is FileRole.OPAQUE or not (by_name or raw.data.startswith(b"#!")):
            return _unread(raw, role, reason)
    return _text_file(raw, suffix)


def _text_file(raw: RawFile, suffix: str) -> PackageFile:
    encoding = whole_encoding(raw.data)
    codec = (encoding or "utf-8", "surrogateescape")
    characters, withheld = without_secrets(raw.path, raw.data.decode(*codec))
    stand_in = characters.encode(*codec) if withheld else None
    data = stand_in or raw.data
    characters = data.decode(encoding or "utf-8", "replace").removeprefix("\ufeff")
    text = with_newlines(characters)
    if _OFFICE_TEXT.search(raw.path):
        text = html.unescape(re.sub(r"<[^<>]*>", "", _OFFICE_BREAK.sub("\n\n", text))).lstrip()
        role, language = FileRole.DOCUMENT, None
    else:
        role, language = _role_of_text(raw, suffix, text)
    if role is FileRole.OPAQUE:
        return _unread(raw, role, "a mix of paths and of code that Python runs as it starts")
    if role is not FileRole.DATA and _too_large(text):
        return replace(_unread(raw, FileRole.OPAQUE, f"a {role} too large to analyse"), stand_in=stand_in)
    if language is Language.PYTHON:
        text = _as_python_reads(data, text)
    elif language is Language.SHELL:  # to a shell, a lone carriage return ends nothing
        text = characters.replace("\r\n", "\n")
    gaps = tuple(_gaps(raw.path, role, encoding, withheld))
    file = PackageFile(raw.path, raw.data, role, text, language, raw.executable)
    return replace(file, withheld=withheld, stand_in=stand_in, gaps=gaps)


def _gaps(path: str, role: FileRole, encoding: str | None, withheld: Sequence[Withheld]) -> Iterator[Gap]:
    if encoding is None:
        detail = "it is not text in any one encoding, so only what reads as UTF-8 was audited"
        yield Gap(path, GapReason.UNREADABLE, detail, could_act=role is not FileRole.DATA)
    if doubtful := [secret for secret in withheld if secret.is_doubtful]:
        detail = "a value was kept from the audit as a secret, and could as well be a command or an address"
        yield Gap(path, GapReason.UNREADABLE, detail, line=doubtful[0].line)
    elif withheld:
        yield Gap(path, GapReason.UNREADABLE, "its secrets were replaced with stand-ins", could_act=False)


def _role_of_text(raw: RawFile, suffix: str, text: str) -> tuple[FileRole, Language | None]:
    name = posixpath.basename(raw.path).lower()
    if suffix in _MARKDOWN:
        return FileRole.DOCUMENT, None
    if suffix == "pth" and (as_path_file := role_of_path_file(text))[0] is not FileRole.DATA:
        return as_path_file
    language = _LANGUAGES.get(suffix) or _NAMED.get(name)
    if text.startswith("#!") and not (language and language.is_analysed) and language is not Language.MAKE:
        named = shebang_language(text[:200].partition("\n")[0])
        language = named if named.runnable else language or named
    if language is None and suffix not in _STRUCTURED and name not in _BUILD_FILES:
        start = text[:_GUESSED_FROM]
        language = guess_language(start)
        if suffix in _PLAIN_DOCUMENTS and language in (Language.SHELL, Language.BATCH, Language.POWERSHELL):
            language = None  # a list of commands to pick from; each becomes a snippet
        elif language is None and raw.executable and not suffix and not name.isupper():
            language = next(filter(None, map(command_language, start.split("\n"))), None)
    if language is not None:
        return FileRole.SCRIPT, language
    is_prose = suffix in _PLAIN_DOCUMENTS or (
        not suffix and name not in _BUILD_FILES and ".git/" not in raw.path
    )
    return FileRole.DOCUMENT if is_prose else FileRole.DATA, None


def _too_large(text: str) -> bool:
    if len(text) > limits.LARGEST_TEXT:
        return True
    return text.count("\n") > limits.MOST_LINES and len(_FILLED_LINE.findall(text)) > limits.MOST_LINES


def _as_python_reads(data: bytes, text: str) -> str:
    """A coding line such as `utf-7` can turn what looks like a comment into code."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        if encoding.startswith("utf-8") or encoding in ("punycode", "idna"):
            return text
        return with_newlines(data.decode(encoding).encode("utf-8", "replace").decode())
    except (SyntaxError, ValueError, LookupError):
        return text
