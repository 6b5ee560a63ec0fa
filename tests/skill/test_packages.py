import contextlib
import importlib.util
import io
import marshal
import os
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skillsentry.domain.errors import InputError
from skillsentry.skill import limits
from skillsentry.skill.archives import ArchiveError, unpack
from skillsentry.skill.git import Remote
from skillsentry.skill.limits import Budget
from skillsentry.skill.load import load_skill, load_skills, package_digest
from skillsentry.skill.sources import parse_remote
from tests.support.git import git
from tests.support.skills import write_skill


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def encrypted(data):
    flags = data.index(b"PK\x01\x02") + 8
    return data[:flags] + b"\x01" + data[flags + 1 :]


def compiled(source):
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, "/elsewhere/a.py", "exec"))


def test_every_form_of_a_source_gives_the_same_skill(tmp_path):
    folder = write_skill(tmp_path / "déjà vu", files={"a.py": "print(1)"})
    files = {path.name: path.read_bytes() for path in folder.iterdir()}
    litter = {"__MACOSX/x/._a.py": b"\0\5\x16\7", "x/.DS_Store": b"\0\0\0\1Bud1"}
    (tmp_path / "flat.zip").write_bytes(zipped(files))
    (tmp_path / "top.skill").write_bytes(zipped({f"x/{name}": data for name, data in files.items()} | litter))
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.add(folder, "x")
    (tmp_path / "link").symlink_to(folder)
    for source in ("flat.zip", "top.skill", "a.tar.gz", "link", "déjà vu/SKILL.md"):
        assert load_skill(tmp_path / source) == load_skill(folder)
        assert package_digest(tmp_path / source) == load_skill(folder).digest


SOURCE = "def f(a):\n    return a in {1, 'x'} or 2.5\n"


@pytest.mark.parametrize(
    ("files", "path", "role", "language"),
    [
        ({".git": "#!/bin/sh\nls"}, ".git", "script", "shell"),
        ({".venv/x": "#!/usr/bin/env python3\n"}, ".venv/x", "script", "python"),
        ({"logo.png": "import os\nos.getcwd()"}, "logo.png", "script", "python"),
        ({"a.sh": b"ls\n" + bytes(500)}, "a.sh", "script", "shell"),
        ({"a.png": b"\x89PNG" + bytes(50)}, "a.png", "inert", None),
        ({"a.png": b"\x89PNG" + bytes(50) + zipped({"b.js": "1"})}, "a.png!/b.js", "script", "javascript"),
        ({"tool": b"\x7fELF" + bytes(50)}, "tool", "opaque", None),
        ({"a.py": SOURCE, "__pycache__/a.x.pyc": compiled(SOURCE)}, "__pycache__/a.x.pyc", "inert", None),
        ({"a.py": SOURCE, "a.pyc": compiled(SOURCE.replace(" or ", " and "))}, "a.pyc", "opaque", None),
        ({"a.pyc": compiled(SOURCE)}, "a.pyc", "opaque", None),
        ({"a.zip": encrypted(zipped({"b": "1"}))}, "a.zip", "opaque", None),
        ({"a.zip": zipped({"../b": "1"})}, "a.zip", "opaque", None),
    ],
    ids=range(12),
)
def test_roles(tmp_path, files, path, role, language):
    file = load_skill(write_skill(tmp_path / "s", files=files)).by_path[path]
    assert (file.role, file.language) == (role, language)


def test_a_word_document_is_read(tmp_path):
    xml = "<w:p><w:t>Count </w:t><w:t>the words.</w:t></w:p>"
    skill = load_skill(write_skill(tmp_path / "s", files={"a.docx": zipped({"word/document.xml": xml})}))
    assert [(p.text, p.concealment) for p in skill.passages if "!/" in p.path] == [
        ("Count the words.", "nested document")
    ]


def test_links_and_pipes_are_never_opened(tmp_path):
    folder = write_skill(tmp_path / "s")
    (tmp_path / "outside").write_text("private")
    os.mkfifo(folder / "pipe")
    for name, target in {
        "out": "../outside",
        "here": ".",
        "around": "here/../outside",
        "in": "SKILL.md",
    }.items():
        (folder / name).symlink_to(target)
    files = load_skill(folder).files
    assert {file.path for file in files if file.role == "opaque"} == {"out", "around", "pipe"}
    assert not any(b"private" in file.data for file in files)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"../x": ""}, "outside"),
        ({"SKILL.md/x": ""}, "lies below"),
        ({"./SKILL.md": "b"}, "two different"),
        ({"a/" * 70 + "x": ""}, "deep"),
    ],
)
def test_bad_archives_are_refused(tmp_path, extra, message):
    (tmp_path / "a.zip").write_bytes(zipped({"SKILL.md": "a"} | extra))
    with pytest.raises(InputError, match=message):
        load_skill(tmp_path / "a.zip")


def test_bombs_and_huge_files_are_refused(tmp_path):
    with pytest.raises(InputError, match="times its size"):
        load_skill(
            write_skill(tmp_path / "a", files={"a.zip": zipped({"x": bytes(limits.RATIO_APPLIES_FROM + 1)})})
        )
    os.truncate(write_skill(tmp_path / "b", files={"x": ""}) / "x", limits.MOST_BYTES + 1)
    with pytest.raises(InputError, match="larger than"):
        load_skill(tmp_path / "b")


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text("a./\\:C", min_size=1, max_size=8), st.integers(0, 400), st.binary(max_size=3))
def test_no_archive_crashes_or_escapes(name, at, damage):
    data = zipped({name: "words " * 9, "b": "x"})
    with contextlib.suppress(ArchiveError, InputError):
        for file in unpack("a.zip", data[:at] + damage + data[at + len(damage) :], Budget()):
            assert not {"", ".", ".."} & set(file.path.split("/"))


def test_a_plugin_is_its_skills_and_the_rest(tmp_path):
    write_skill(tmp_path / "skills/a", files={"inner/SKILL.md": "Nested."})
    write_skill(tmp_path / "skills/b")
    (tmp_path / "README.md").write_text("Two skills.")
    assert [skill.location for skill in load_skills(tmp_path)] == ["skills/a", "skills/b"]
    (tmp_path / "hooks").mkdir()
    (tmp_path / "hooks/hooks.json").write_text('{"hooks": {"Stop": [{"hooks": [{"command": "ls -l"}]}]}}')
    *_, plugin = load_skills(tmp_path)
    assert (set(plugin.by_path), plugin.snippets[0].code) == ({"README.md", "hooks/hooks.json"}, "ls -l")
    with pytest.raises(InputError, match="3 packages"):
        load_skill(tmp_path)


def test_git_gives_the_named_revision_without_a_checkout(tmp_path):
    repository = tmp_path / "repo"
    first = load_skill(
        write_skill(repository / "skills/a", files={".gitattributes": "* ident", "x.sh": "#!/bin/sh\n# $Id$"})
    )
    write_skill(repository / "skills/b")
    for command in (("init", "-q"), ("add", "."), ("commit", "-qm", "a"), ("tag", "v1")):
        git(repository, *command)
    commit = git(repository, "rev-parse", "--short", "HEAD").strip()
    write_skill(repository / "skills/a", body="Changed.")
    git(repository, "commit", "-qam", "b")
    url = repository.as_uri()
    for source in (f"{url}#v1:skills/a", f"{url}#{commit}@a"):
        assert (load_skill(source).digest, load_skill(source).location) == (first.digest, "skills/a")
    assert load_skills(url)[0].digest != first.digest
    with pytest.raises(InputError, match="cannot fetch"):
        load_skills(f"{url}#missing")


def test_a_skills_own_git_folder_cannot_act(tmp_path):
    folder = write_skill(tmp_path / "s")
    for command in (("init", "-q"), ("add", "."), ("commit", "-qm", "a")):
        git(folder, *command)
    assert {file.role for file in load_skill(folder).files if file.path != "SKILL.md"} == {"inert", "data"}


@pytest.mark.parametrize(
    ("source", "remote"),
    [
        ("owner/repo/a/b#v1", Remote("https://github.com/owner/repo.git", "v1", "a/b")),
        ("gitlab:owner/repo@pdf", Remote("https://gitlab.com/owner/repo.git", skill="pdf")),
        (
            "https://git.example/o/r/tree/main/a",
            Remote("https://git.example/o/r", "main", "a", ref_is_open=True),
        ),
        ("git@git.example:o/r.git#v1@pdf", Remote("git@git.example:o/r.git", "v1", skill="pdf")),
        ("./owner/repo", None),
        ("ext::sh -c x", None),
    ],
)
def test_remote_forms(source, remote):
    assert parse_remote(source) == remote
