"""Loads the skills of a source."""

import math
import posixpath
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from skillsentry.domain import deadline
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.errors import InputError
from skillsentry.domain.skill import FileRole, Launch, PackageFile, Skill
from skillsentry.skill.addresses import public_source
from skillsentry.skill.documents import read_document, read_other
from skillsentry.skill.files import classify
from skillsentry.skill.front_matter import FrontMatter, read_front_matter
from skillsentry.skill.hosts.reader import HostReader
from skillsentry.skill.layout import Package, split_packages
from skillsentry.skill.limits import Budget
from skillsentry.skill.links import linked_files
from skillsentry.skill.markdown import Content
from skillsentry.skill.pdfs import with_pdf_text
from skillsentry.skill.sources import Source, names_of, read_source
from skillsentry.skill.standing.decide import with_standing
from skillsentry.skill.structured import mapping, parse_json, strings_in, text_of
from skillsentry.skill.tree import digest_of

_LOADED = re.compile(r"(?:\.[\w-]+/)?(?:commands|agents)/.*\.md")
_REMAINDER = " (other files)"
_MOST_NAMED = 8
_LONGEST_NAME = 200
_LONGEST_BORROWED_DESCRIPTION = 1024


def load_skills(source: str | Path, seconds: float = math.inf) -> tuple[Skill, ...]:
    """Every skill of the source, then one package for what each plugin holds besides its skills.

    Fetching the source may take `seconds`, and so may reading each skill in it.
    """
    budget = Budget()
    with deadline.within(seconds):
        read = read_source(source, budget)
        packages = _packages(read, budget)
    skills: list[Skill] = []
    for package in packages:
        with deadline.within(seconds):
            skills.append(build_skill(package, read, budget, skills))
    return tuple(skills)


def load_skill(source: str | Path) -> Skill:
    skills = without_remainder(load_skills(source))
    if len(skills) > 1:
        places = ", ".join(repr(skill.location or ".") for skill in skills[:5])
        raise InputError(
            f"{public_source(str(source))!r} holds {len(skills)} packages ({places}): name one of them"
        )
    return skills[0]


def without_remainder(skills: Sequence[Skill]) -> Sequence[Skill]:
    """For a caller who wants a repository's one skill. It says that the other files were left out."""
    if len(skills) != 2 or not skills[1].name.endswith(_REMAINDER) or skills[1].front_matter:
        return skills
    return (replace(skills[0], gaps=(*skills[0].gaps, *_left_out(list(skills[1].by_path)))),)


def package_digest(path: str | Path) -> str:
    """The digest of `load_skill(path)`, without parsing. For several skills, that of the whole source."""
    budget = Budget()
    read = read_source(Path(path), budget)
    packages = [package for package in _packages(read, budget) if not package.is_remainder]
    return digest_of(packages[0].files if len(packages) == 1 else read.files)


def _packages(source: Source, budget: Budget) -> list[Package]:
    packages = split_packages(source.files, budget, source.name)
    if not packages:
        raise InputError(f"{source.name!r} holds no SKILL.md and no plugin")
    if not source.wanted:
        return packages
    wanted = [package for package in packages if source.wanted.lower() in names_of(package, source)]
    if not wanted:
        raise InputError(f"{source.name!r} holds no skill named {source.wanted!r}")
    return wanted


def build_skill(package: Package, source: Source, budget: Budget, earlier: Sequence[Skill]) -> Skill:
    started = time.monotonic()
    files = {file.path: file for file in with_pdf_text(classify(package.files, budget))}
    main = files.get(package.main) or next(iter(files.values()))
    if len(files) == 1 and main.text is not None and not main.text.strip() and not package.location:
        raise InputError(f"{source.name!r} holds nothing but an empty {main.path}")
    hosts = HostReader(files, package.place if package.is_plugin else "")
    content = Content()
    with suppress(deadline.OutOfTime):  # `_standing_in_time` names the gap
        content = _read_content(files, hosts)
    if package.is_plugin:
        stated = mapping(parse_json(main.text or "")) if main.path.endswith(".json") else {}
        inside = (
            s for s in earlier if s.location.startswith(posixpath.join(source.location, package.location))
        )
        borrowed = " ".join(skill.description for skill in inside) or _of_commands(files, package.place)
    else:
        stated = read_front_matter(main.text or "").values
        borrowed = _first_paragraph(main, content)
    description = " ".join(word for _, text in strings_in(stated.get("description")) for word in text.split())
    name = text_of(stated.get("name")).strip() or posixpath.basename(package.location) or source.name
    fired = {snippet.path for snippet in content.snippets if snippet.launch is Launch.HOST}
    loaded = {path for path in files if _LOADED.fullmatch(package.place + path)}
    suffix = _REMAINDER if package.is_remainder else " (plugin)" * package.is_plugin
    skill = Skill(
        name=" ".join(name.split())[:_LONGEST_NAME] + suffix,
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
        pinned_source=source.pinned_source,
        gaps=(
            *(gap for file in files.values() for gap in file.gaps),
            *hosts.gaps,
            *_left_out(package.left_out),
        ),
        uses=tuple(hosts.uses),
        place_in_plugin="" if package.is_plugin else package.place,
        neighbours=tuple(classify(package.neighbours, budget)),
    )
    return replace(_standing_in_time(skill), seconds_loading=time.monotonic() - started)


def _standing_in_time(skill: Skill) -> Skill:
    """Text whose standing is not known is left out, since a quotation could pass for an order."""
    try:
        return with_standing(skill)
    except deadline.OutOfTime:
        return replace(skill, snippets=(), passages=(), gaps=(*skill.gaps, deadline.gap("it was read")))


def _of_commands(files: Mapping[str, PackageFile], place: str) -> str:
    """The purpose of a package that is nothing but commands and agents."""
    loaded = (file for path, file in files.items() if _LOADED.fullmatch(place + path))
    return " ".join(
        text_of(read_front_matter(file.text or "").values.get("description")) for file in loaded
    ).strip()


def _left_out(paths: Sequence[str]) -> Iterator[Gap]:
    if paths:
        named = ", ".join(paths[:_MOST_NAMED]) + f" and {len(paths) - _MOST_NAMED} more" * (
            len(paths) > _MOST_NAMED
        )
        yield Gap(
            "", GapReason.NOT_READ, f"No host installs these, so they were not audited: {named}.", False
        )


def _read_content(files: Mapping[str, PackageFile], hosts: HostReader) -> Content:
    content = Content()
    for file in files.values():
        if file.text is None or file.role is FileRole.INERT:
            continue
        deadline.check()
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
