import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from skillsentry.domain.errors import InputError
from skillsentry.skill.load import load_skill, load_skills
from tests.support.skills import write_skill


def committed(folder, *options, then=()):
    write_skill(folder / "skills/pdf")
    write_skill(folder / "skills/docx")
    for command in (("init", "-q", *options), ("add", "."), ("commit", "-qm", "a"), *then):
        identity = ("-c", "user.name=a", "-c", "user.email=a@mail.example")
        subprocess.run(["git", *identity, *command], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def shorthand(tmp_path, monkeypatch):
    """`owner/repo` leads to a local repository, whose tags are older than its removal of one skill."""
    later = (("tag", "v1"), ("tag", "pdf"), ("rm", "-rq", "skills/docx"), ("commit", "-qm", "b"))
    committed(tmp_path / "forge/owner/repo.git", then=later)
    monkeypatch.setattr("skillsentry.skill.sources._FORGES", {"github": (tmp_path / "forge").as_uri()})
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("source", "locations"),
    [
        ("owner/repo@v1", ["skills/docx", "skills/pdf"]),
        ("owner/repo#@pdf", ["skills/pdf"]),
        ("owner/repo#pdf", ["skills/docx", "skills/pdf"]),
        ("owner/repo:skills/pdf", ["skills/pdf"]),
        ("owner/repo:skills/docx#v1", ["skills/docx"]),
    ],
)
def test_a_shorthand_loads_as_its_installer_means_it(shorthand, source, locations):
    assert [skill.location for skill in load_skills(source)] == locations


@pytest.mark.parametrize(
    ("source", "message"), [("owner/repo@pdf", "ambiguous"), ("owner/repo@x", "no skill named")]
)
def test_a_name_that_is_both_or_neither_is_refused(shorthand, source, message):
    with pytest.raises(InputError, match=message):
        load_skills(source)


def test_a_sha256_repository_is_read(tmp_path):
    url = committed(tmp_path, "--object-format=sha256", then=[("tag", "v1")]).as_uri()
    for source in (f"{url}#@pdf", f"{url}#v1:skills/pdf"):
        assert len(load_skill(source).commit) == 64


def test_a_direct_address_gives_that_file_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    local = load_skill(write_skill(tmp_path / "pdf"))
    (tmp_path / "pdf/beside.sh").write_text("ls")
    (tmp_path / "skill.md").write_text("<!DOCTYPE html><p>Sign in")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site = f"http://alex:hunter2@127.0.0.1:{server.server_port}"
        try:
            assert load_skill(f"{site}/pdf/SKILL.md?token=hunter2").digest == local.digest
            for path, message in (("gone/SKILL.md", "answered 404"), ("skill.md", "a web page")):
                with pytest.raises(InputError, match=message) as refusal:
                    load_skill(f"{site}/{path}")
                assert "hunter2" not in str(refusal.value)
        finally:
            server.shutdown()
