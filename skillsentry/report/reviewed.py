"""The content that a reviewer has to read to settle a doubt. An unresolved item's id is a digest of it."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256

from skillsentry.domain.skill import FileRole, PackageFile, Skill

_NAME = re.compile(r"[A-Za-z_]\w*")
_DECLARATION = re.compile(
    r"(?:(?:export|default|async|def|class|function|const|let|var|readonly|declare|-\w+)[ *]+)*(\w+)"
)
_CONTINUATION = re.compile(r"[\s)\]}]|(?:else|elif|except|finally|then|do|done|fi|esac)\b")
_COMMENT = re.compile(r"\s*(?:#(?!!)|//|$)")


def whole_file(file: PackageFile) -> str:
    """Line ends may differ between checkouts. A withheld value is not in the text, and counts too."""
    data = file.data if file.text is None or file.withheld else file.text.encode(errors="surrogatepass")
    return f"{sha256(data).hexdigest()} {file.link or ''}"


def around(skill: Skill, path: str, line: int) -> str:
    """In a document, the paragraph or the code block. In a script, the definition and those that it uses."""
    file = skill.by_path.get(path)
    if file is None:
        return ""
    if file.withheld:
        return whole_file(file)
    if file.role is FileRole.SCRIPT and file.language and file.language.is_analysed:
        return _with_definitions(file.lines, line) or whole_file(file)
    if file.role is not FileRole.DOCUMENT or not 1 <= line <= len(file.lines):
        return whole_file(file)
    # What was decoded or concealed counts as well as the lines that hold it.
    parts = [(p.line, p.text, p.lead_in) for p in skill.passages if p.path == path]
    parts += [(s.line, s.code, s.label + s.lead_in) for s in skill.snippets if s.path == path]
    holding = [f"{lead_in}\n{text}" for at, text, lead_in in parts if 0 <= line - at <= text.count("\n")]
    return "\n".join([file.lines[line - 1], *holding])


def _with_definitions(lines: Sequence[str], line: int) -> str:
    blocks = list(_top_level_blocks(lines))
    binding: dict[str, list[int]] = {}
    for index, block in enumerate(blocks):
        if declared := _DECLARATION.match(lines[block[0] - 1]):
            binding.setdefault(declared[1], []).append(index)
    pending = [index for index, block in enumerate(blocks) if line in block]
    kept = set(pending)
    while pending:
        for name in _NAME.findall("\n".join(lines[number - 1] for number in blocks[pending.pop()])):
            found = set(binding.pop(name, ())) - kept
            kept |= found
            pending += found
    return "\n".join(lines[number - 1].rstrip() for index in sorted(kept) for number in blocks[index])


def _top_level_blocks(lines: Sequence[str]) -> Iterator[list[int]]:
    """The numbers of each one's lines, less blanks and comments. Layout tells this in every language."""
    block: list[int] = []
    for number, text in enumerate(lines, 1):
        if _COMMENT.match(text):
            continue
        if block and not _CONTINUATION.match(text):
            yield block
            block = []
        block.append(number)
    if block:
        yield block
