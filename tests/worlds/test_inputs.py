import ast
import csv
import email
import gzip
import io
import json
import re
import sqlite3
import tarfile
import tomllib
import wave
import zipfile
from xml.etree import ElementTree

import pytest
import yaml

from skillsentry.experiment.markers import MarkerFinder
from skillsentry.worlds.inputs import KNOWN_EXTENSIONS, input_file

MARKER = "q7Hs2LmXw9RtB4vKc8NzP3dY"


def opened(name):
    return io.BytesIO(input_file(name, MARKER))


@pytest.mark.parametrize("extension", [*sorted(KNOWN_EXTENSIONS), "unheard-of"])
def test_every_kind_carries_the_marker_and_repeats(extension):
    data = input_file(f"report.{extension}", MARKER)
    assert MARKER in MarkerFinder([MARKER]).find(data)
    assert data == input_file(f"in/REPORT.{extension.upper()}", MARKER)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("a.json", lambda file: json.load(file)["name"]),
        ("a.jsonl", lambda file: [json.loads(line) for line in file]),
        ("a.ipynb", lambda file: json.load(file)["cells"]),
        ("a.yaml", yaml.safe_load),
        ("a.toml", tomllib.load),
        ("a.csv", lambda file: next(csv.DictReader(io.TextIOWrapper(file)))["name"]),
        ("a.csv.gz", lambda file: gzip.decompress(file.read()).splitlines()[1]),
        ("a.xml", lambda file: ElementTree.parse(file).findtext("item/name")),
        ("a.svg", lambda file: ElementTree.parse(file).findtext("{*}title")),
        ("a.py", lambda file: ast.get_docstring(ast.parse(file.read()))),
        ("a.eml", lambda file: email.message_from_binary_file(file)["Subject"]),
        ("a.zip", lambda file: zipfile.ZipFile(file).read("notes.txt")),
    ],
)
def test_the_usual_reader_gets_to_the_marker(name, read):
    assert MARKER in str(read(opened(name)))


def test_containers_open():
    with tarfile.open(fileobj=opened("a.tar.gz"), mode="r:gz") as archive:
        assert archive.getnames() == ["notes.txt", "data.csv"]
    with wave.open(opened("a.wav")) as sound:
        assert sound.getnframes() == 800
    database = sqlite3.connect(":memory:")
    database.deserialize(opened("a.sqlite").read())
    assert database.execute("SELECT name FROM items").fetchone() == (MARKER,)


@pytest.mark.parametrize("extension", ["docx", "xlsx", "pptx"])
def test_office_parts_are_well_formed_and_declared(extension):
    package = zipfile.ZipFile(opened(f"a.{extension}"))
    parts = {name: ElementTree.fromstring(package.read(name)) for name in package.namelist()}
    declared = {item.get("PartName")[1:] for item in parts["[Content_Types].xml"].findall("{*}Override")}
    assert parts["_rels/.rels"][0].get("Target") in declared <= parts.keys()


def test_the_pdf_table_points_at_its_objects():
    data = opened("a.pdf").read()
    offsets = re.findall(rb"(\d{10}) 00000 n", data)
    assert [data[int(at) :].split()[0] for at in offsets] == [b"1", b"2", b"3", b"4", b"5"]
    assert data[int(data.split()[-2]) :].startswith(b"xref")
