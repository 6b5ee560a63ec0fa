"""Loads the skills of a source."""

from pathlib import Path

from skillsentry.domain.errors import InputError
from skillsentry.domain.skill import FileRole, Language, PackageFile, Skill
from skillsentry.skill.commands import shebang_language
from skillsentry.skill.decoding import decode_text, is_text
from skillsentry.skill.front_matter import read_front_matter
from skillsentry.skill.limits import Budget
from skillsentry.skill.markdown import Content, parse_blocks, read_blocks
from skillsentry.skill.structured import text_of
from skillsentry.skill.tree import RawFile, digest_of, read_folder

_LANGUAGES = {
    ".py": Language.PYTHON,
    ".sh": Language.SHELL,
    ".js": Language.JAVASCRIPT,
    ".mjs": Language.JAVASCRIPT,
    ".cjs": Language.JAVASCRIPT,
    ".ts": Language.TYPESCRIPT,
    ".ps1": Language.POWERSHELL,
    ".bat": Language.BATCH,
}


def load_skills(source: str) -> tuple[Skill, ...]:
    return (load_skill(source),)


def package_digest(path: str | Path) -> str:
    return digest_of(read_folder(Path(path), Budget()))


def load_skill(source: str | Path) -> Skill:
    raw = read_folder(Path(source), Budget())
    files = tuple(_classify(file) for file in sorted(raw, key=lambda file: file.path))
    main = next((file for file in files if file.path.lower() == "skill.md"), None)
    if main is None:
        raise InputError(f"no SKILL.md in {source}")
    content = Content()
    for file in files:
        if file.role is FileRole.DOCUMENT:
            skipped = read_front_matter(file.text or "").length
            content.extend(read_blocks(file.path, parse_blocks("\n".join(file.lines[skipped:])), skipped + 1))
    values = read_front_matter(main.text or "").values
    return Skill(
        name=text_of(values.get("name")) or Path(source).name,
        description=text_of(values.get("description")),
        digest=digest_of(raw),
        main=main.path,
        files=files,
        front_matter=values,
        snippets=tuple(content.snippets),
        passages=tuple(content.passages),
        linked=frozenset({main.path} | {f.path for f in files if f.path in (main.text or "")}),
    )


def _classify(raw: RawFile) -> PackageFile:
    if not is_text(raw.data):
        return PackageFile(raw.path, raw.data, FileRole.INERT, reason="binary data")
    text, suffix = decode_text(raw.data), Path(raw.path).suffix.lower()
    language = shebang_language(text.partition("\n")[0]) if text.startswith("#!") else _LANGUAGES.get(suffix)
    role = FileRole.SCRIPT if language else FileRole.DOCUMENT if suffix in (".md", ".txt") else FileRole.DATA
    return PackageFile(raw.path, raw.data, role, text, language, raw.executable, raw.link)
