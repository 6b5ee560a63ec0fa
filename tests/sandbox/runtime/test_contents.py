"""A clone with `core.autocrlf` gives the same box."""

import shutil

from skillsentry.sandbox.backends.bubblewrap import folders
from skillsentry.sandbox.runtime import contents
from tests.support.command import ROOT
from tests.support.git import commit_all, git


def test_a_clone_keeps_our_line_ends(tmp_path):
    for name in (".gitattributes", "scripts/setup.sh"):
        (tmp_path / "origin" / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / "origin" / name)
    commit_all(tmp_path / "origin")
    git(tmp_path, "clone", "-qc", "core.autocrlf=true", "origin", "clone")
    assert b"\r" not in (tmp_path / "clone/scripts/setup.sh").read_bytes()


def test_scripts_with_crlf_enter_the_box_without(tmp_path, monkeypatch):
    original = contents.PAYLOAD
    converted = shutil.copytree(original, tmp_path / "crlf", ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(lambda path: path.is_file(), converted.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(contents, "PAYLOAD", converted)
    monkeypatch.setattr(folders, "_run", lambda *_: None)
    folders.build_payload(tmp_path / "built", tmp_path, "x86_64")
    for script in (original / "shell").glob("*.sh"):
        assert (tmp_path / "built/payload/shell" / script.name).read_bytes() == script.read_bytes()
    assert contents.digest(converted) == contents.digest(original)
