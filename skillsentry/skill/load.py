"""Loads the skills of a source."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from skillsentry.config.decoding import decode_text
from skillsentry.domain.errors import InputError
from skillsentry.domain.skill import FileRole, Launch, PackageFile, Skill
from skillsentry.skill.documents import read_document, read_other
from skillsentry.skill.files import classify
from skillsentry.skill.front_matter import FrontMatter, read_front_matter
from skillsentry.skill.hosts import HostReader
from skillsentry.skill.layout import Package, split_packages
from skillsentry.skill.limits import Budget
from skillsentry.skill.links import linked_files
from skillsentry.skill.markdown import Content
from skillsentry.skill.sources import Source, read_source
from skillsentry.skill.standing.decide import with_standing
from skillsentry.skill.structured import mapping, parse_json, strings_in, text_of
from skillsentry.skill.tree import digest_of

_LONGEST_NAME = 200
_LONGEST_BORROWED_DESCRIPTION = 1024


def load_skills(source: str | Path) -> tuple[Skill, ...]:
    """Every skill of the source, then one package for what each plugin holds besides its skills."""
    budget = Budget()
    read = read_source(source, budget)
    skills: list[Skill] = []
    for package in _packages(read, budget):
        skills.append(build_skill(package, read, budget, skills))
    return tuple(skills)


def load_skill(source: str | Path) -> Skill:
    budget = Budget()
    read = read_source(source, budget)
    packages = _packages(read, budget)
    if len(packages) > 1:
        places = ", ".join(repr(package.location or ".") for package in packages[:5])
        raise InputError(f"{read.name!r} holds {len(packages)} packages ({places}): name one of them")
    return build_skill(packages[0], read, budget, ())


def package_digest(path: str | Path) -> str:
    """The digest of `load_skill(path)`, without parsing. For several skills, that of the whole source."""
    budget = Budget()
    read = read_source(Path(path), budget)
    packages = _packages(read, budget)
    return digest_of(packages[0].files if len(packages) == 1 else read.files)


def _packages(source: Source, budget: Budget) -> list[Package]:
    packages = split_packages(source.files, budget)
    if not packages:
        raise InputError(f"{source.name!r} holds no SKILL.md and no plugin")
    if not source.wanted:
        return packages
    wanted = [package for package in packages if source.wanted.lower() in _names(package, source)]
    if not wanted:
        raise InputError(f"{source.name!r} holds no skill named {source.wanted!r}")
    return wanted


def _names(package: Package, source: Source) -> tuple[str, str]:
    main = next(file for file in package.files if file.path == package.main)
    stated = text_of(read_front_matter(decode_text(main.data)).values.get("name"))
    return stated.lower(), (posixpath.basename(package.location) or source.name).lower()


def build_skill(package: Package, source: Source, budget: Budget, earlier: Sequence[Skill]) -> Skill:
    files = {file.path: file for file in classify(package.files, budget)}
    main = files.get(package.main) or next(iter(files.values()))
    if len(files) == 1 and main.text is not None and not main.text.strip() and not package.location:
        raise InputError(f"{source.name!r} holds nothing but an empty {main.path}")
    content = _read_content(files)
    if package.is_plugin:
        stated = mapping(parse_json(main.text or "")) if main.path.endswith(".json") else {}
        inside = (
            s for s in earlier if s.location.startswith(posixpath.join(source.location, package.location))
        )
        borrowed = " ".join(skill.description for skill in inside)
    else:
        stated = read_front_matter(main.text or "").values
        borrowed = _first_paragraph(main, content)
    description = " ".join(word for _, text in strings_in(stated.get("description")) for word in text.split())
    name = text_of(stated.get("name")).strip() or posixpath.basename(package.location) or source.name
    fired = {snippet.path for snippet in content.snippets if snippet.launch is Launch.HOST}
    loaded = {path for path in files if path.startswith(("commands/", "agents/")) and path.endswith(".md")}
    skill = Skill(
        name=" ".join(name.split())[:_LONGEST_NAME] + " (plugin)" * package.is_plugin,
        description=description or borrowed[:_LONGEST_BORROWED_DESCRIPTION],
        digest=digest_of(package.files),
        main=main.path,
        files=tuple(files.values()),
        front_matter={} if package.is_plugin else stated,
        snippets=tuple(content.snippets),
        passages=tuple(content.passages),
        linked=linked_files(files, {main.path} | (loaded | fired if package.is_plugin else set())),
        location=posixpath.join(source.location, package.location).strip("/"),
        commit=source.commit,
        gaps=tuple(gap for file in files.values() for gap in file.gaps),
    )
    return with_standing(skill)


def _read_content(files: Mapping[str, PackageFile]) -> Content:
    hosts = HostReader(files)
    content = Content()
    for file in files.values():
        if file.text is None or file.role is FileRole.INERT:
            continue
        is_document = file.role is FileRole.DOCUMENT
        front = read_front_matter(file.text) if is_document else FrontMatter()
        own = read_document(file, front) if is_document else read_other(file)
        fired = hosts.read(file, front)
        # A command that the host fires is not run again by the agent, but stays as hidden as it was.
        inline = {(s.line, s.code): s for s in own.snippets if s.launch is Launch.INLINE}
        concealed = {p.line: p.concealment for p in own.passages if p.concealment}
        for snippet in fired.snippets:
            inline.pop((snippet.line, snippet.code), None)
        kept = [s for s in own.snippets if s.launch is not Launch.INLINE] + list(inline.values())
        kept += (replace(s, concealment=concealed.get(s.line, "")) for s in fired.snippets)
        content.snippets += sorted(kept, key=lambda snippet: snippet.line)
        content.passages += sorted(own.passages + fired.passages, key=lambda passage: passage.line)
    return content


def _first_paragraph(main: PackageFile, content: Content) -> str:
    start = read_front_matter(main.text or "").length
    visible = [
        p.text for p in content.passages if p.path == main.path and p.line > start and not p.concealment
    ]
    paragraph = next((text for text in visible if not text.startswith("#")), visible[0] if visible else "")
    return " ".join(paragraph.lstrip("# ").split())
