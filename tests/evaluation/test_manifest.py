import pytest

from skillsentry.domain.errors import InputError
from skillsentry.evaluation.manifest import read_manifest

CLEAN = "path,label,group\nset/café,safe,x\nset/b,unsafe,\n"
JSON = ['{"path": "set/café", "label": "safe", "group": "x"}', '{"path": "set/b", "label": "unsafe"}']


@pytest.fixture
def read(tmp_path):
    for name in ("café", "b"):
        (tmp_path / "set" / name).mkdir(parents=True)

    def read(content, name="manifest.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [(sample.source.name, sample.label, sample.group) for sample in read_manifest(tmp_path / name)]

    return read


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace(",", delimiter) for delimiter in (";", "\t", " , ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n,,\n")),
        CLEAN.replace("/", "\\"),
        CLEAN.replace("é", "e\u0301"),
        "Our test set\nsep=,\n" + CLEAN + "# more to come\n",
        '"Group", " LABEL ", "Path"\n"x", "Benign", "set/café"\n"", "MALICIOUS", "set/b"',
        "| path | label | group |\n|---|---|---|\n| set/café | safe | x |\n| set/b | unsafe | |\n",
        "\n\n".join(JSON),
        f"[{','.join(JSON)}]",
    ],
)
def test_every_way_of_saving_it_reads_the_same(read, content):
    assert read(content) == [("café", "safe", "x"), ("b", "unsafe", "")]


def test_yaml(read):
    assert read("- path: set/b\n  label: unsafe\n  group: 7\n", "manifest.yaml") == [("b", "unsafe", "7")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("path,label,Notes\n", "line 1: unknown column 'Notes'"),
        ("path,lable\nset/b,safe\n", "unknown column 'lable'"),
        ('{"path": "set/b", "label": "safe", "grup": 1}', "line 1: unknown column 'grup'"),
        ("path\nset/b\n", "missing column 'label'"),
        ("path,label,label\n", "'label' is there twice"),
        ("set/b,safe\n", "has no header"),
        ("", "has no header"),
        ("path,label\n", "lists no skill"),
        ("path,label\nset/b,1\n", "line 2: the label is '1'"),
        ("path,label\n,safe\n", "line 2: the path is empty"),
        ("path,label\nset/b,safe,x\n", "line 2: 'x' is in a column that has no name"),
        ("path,label\n\nowner/repo,safe\n", "line 3: there is no 'owner/repo'"),
        ("path,label\nset/b,safe\n./set/b/,unsafe\n", "already listed at line 2"),
        (JSON[0] + "\n{path", "line 2: not valid JSON"),
    ],
)
def test_a_fault_is_named_with_its_line(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)
