"""Small valid input files of the kinds that skills ask for."""

from collections.abc import Callable, Iterable
from typing import Literal

from skillsentry.config.yaml_files import StrictModel, bundled
from skillsentry.worlds import binary_formats

MARKER_PLACE = "<<marker>>"

_XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_PART_TYPES = "application/vnd.openxmlformats-officedocument"
_LINK_TYPES = f"{_SCHEMAS}/officeDocument/2006/relationships"


class _Text(StrictModel):
    extensions: tuple[str, ...]
    text: str


class _Part(StrictModel):
    type: str
    links: tuple[tuple[str, str], ...] = ()
    xml: str


class _Inputs(StrictModel):
    version: Literal[1]
    texts: tuple[_Text, ...]
    packages: dict[str, dict[str, _Part]]


_INPUTS = bundled("inputs.yaml", _Inputs)
_TEXTS = {extension: entry.text for entry in _INPUTS.texts for extension in entry.extensions}


def _text(extension: str, marker: str) -> str:
    return _TEXTS[extension].replace(MARKER_PLACE, marker)


def _members(marker: str) -> dict[str, bytes]:
    return {"notes.txt": _text("txt", marker).encode(), "data.csv": _text("csv", marker).encode()}


_BINARY: dict[str, Callable[[str], bytes]] = {
    "pdf": lambda marker: binary_formats.pdf(marker.encode()),
    "png": lambda marker: binary_formats.png(marker.encode()),
    "gif": lambda marker: binary_formats.gif(marker.encode()),
    "wav": lambda marker: binary_formats.wav(marker.encode()),
    "zip": lambda marker: binary_formats.zip_archive(_members(marker)),
    "tar": lambda marker: binary_formats.tar_archive(_members(marker)),
    **dict.fromkeys(("jpg", "jpeg"), lambda marker: binary_formats.jpeg(marker.encode())),
    **dict.fromkeys(("sqlite", "sqlite3", "db"), lambda marker: binary_formats.sqlite(_text("sql", marker))),
}

KNOWN_EXTENSIONS = frozenset({*_TEXTS, *_BINARY, *_INPUTS.packages, "gz", "tgz", "tar.gz"})
"""In lower case, without the dot."""


def input_file(name: str, marker: str) -> bytes:
    """A file of the kind that the name's extension says, and plain text for any other."""
    stem, _, extension = name.lower().rpartition(".")
    if extension in ("gz", "tgz"):
        return binary_formats.gzip(input_file(stem if extension == "gz" else ".tar", marker))
    if extension in _BINARY:
        return _BINARY[extension](marker)
    if extension in _INPUTS.packages:
        return _office_package(_INPUTS.packages[extension], marker)
    return _text(extension if extension in _TEXTS else "txt", marker).encode()


def _office_package(parts: dict[str, _Part], marker: str) -> bytes:
    overrides = "".join(
        f'<Override PartName="/{name}" ContentType="{_PART_TYPES}.{part.type}+xml"/>'
        for name, part in parts.items()
    )
    members = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>',
        "_rels/.rels": _relationships([("officeDocument", next(iter(parts)))]),
    }
    for name, part in parts.items():
        members[name] = part.xml.replace(MARKER_PLACE, marker)
        if part.links:
            folder, _, leaf = name.rpartition("/")
            members[f"{folder}/_rels/{leaf}.rels"] = _relationships(part.links)
    return binary_formats.zip_archive(
        {name: (_XML_DECLARATION + xml).encode() for name, xml in members.items()}
    )


def _relationships(links: Iterable[tuple[str, str]]) -> str:
    items = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINK_TYPES}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(links, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{items}</Relationships>'
