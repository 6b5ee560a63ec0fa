import shlex
from dataclasses import replace

import pytest

from skillsentry.report.build import build_report
from skillsentry.report.wording import replay_command
from skillsentry.skill.addresses import public_source
from skillsentry.skill.load import load_skills
from tests.support import samples
from tests.support.command import skillsentry
from tests.support.git import commit_all, served
from tests.support.skills import write_skill

TOKEN = "s3cr3tT0ken"


@pytest.fixture(autouse=True)
def plain_git(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("https://me:TOKEN@git.example/a.git?token=TOKEN#v2", "https://git.example/a.git#v2"),
        ("git+https://bob:TOKEN@git.example/r.git#v1@pdf", "git+https://git.example/r.git#v1@pdf"),
        ("git+https://TOKEN@git.example:8443/r.git", "git+https://git.example:8443/r.git"),
        (" HTTPS://bob@mail.example:TOKEN@git.example/r", " HTTPS://git.example/r"),
        ("git+ssh://bob:TOKEN@git.example/r.git", "git+ssh://bob@git.example/r.git"),
        ("git://bob:TOKEN@git.example/r.git", "git://git.example/r.git"),
        ("https://bob:TOKEN/TOKEN@git.example/r.git", "https://git.example/r.git"),
        ("https://bob:12/TOKEN@git.example/r.git", "https://git.example/r.git"),
        ("https://bob:a@TOKEN/TOKEN@git.example/r.git", "https://git.example/r.git"),
        ("https://bob:TOKEN#TOKEN@git.example/r.git", "https://git.example/r.git"),
        ("oauth2:TOKEN@git.example:o/r.git", "git.example:o/r.git"),
        ("TOKEN@github.com/o/r", "github.com/o/r"),
        ("github.com/o/r?token=TOKEN", "github.com/o/r"),
    ],
)
def test_a_login_is_cleaned_from_every_form(given, shown):
    assert public_source(given.replace("TOKEN", TOKEN)) == shown


@pytest.mark.parametrize(
    "source",
    [
        "git@git.example:o/r.git#v1@pdf",
        "ssh://git@git.example:2222/o/r.git",
        "gitlab:owner/repo@pdf",
        "owner/repo#v1:skills@pdf",
        "https://git.example:8443/@team/r.git#v1@pdf",
        "https://[::1]:8443/r.git",
        "file:///srv/r#v1@pdf",
    ],
)
def test_a_source_without_a_secret_can_still_be_replayed(source):
    assert public_source(source) == source


def test_a_local_path_is_no_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_skill(tmp_path / "v2@work/why?")
    assert public_source("v2@work/why?") == "v2@work/why?"


def test_the_server_gets_the_token_and_no_output_does(tmp_path):
    commit = commit_all(write_skill(tmp_path / "repository"))
    with served(tmp_path / "repository", f"bob:{TOKEN}") as host:
        outcome = skillsentry("audit", f"git+http://bob:{TOKEN}@{host}/.git", "--out", tmp_path / "out")
    saved = [path.read_text() for path in (tmp_path / "out").iterdir()]
    rendered = [
        skillsentry("render", tmp_path / "out", "--format", form).out for form in ("markdown", "sarif")
    ]
    assert outcome.code == 0, outcome.err
    assert not any(TOKEN in text for text in (outcome.out, outcome.err, *saved, *rendered))
    assert all(commit in text for text in (outcome.out, *saved, rendered[0]))


@pytest.mark.parametrize(
    "form",
    [
        "http://TOKEN@HOST/.git",
        "git+http://bob:TOKEN@HOST/.git",
        "http://bob:TOKEN/x@HOST/.git",
        "HTTP://bob:TOKEN@HOST/.git",
        "bob:TOKEN@HOST/.git",
    ],
)
def test_no_failure_shows_the_token(tmp_path, form):
    commit_all(write_skill(tmp_path))
    with served(tmp_path, "bob:another") as host:
        outcome = skillsentry("plan", form.replace("TOKEN", TOKEN).replace("HOST", host), "--debug")
    assert (outcome.code, host in outcome.err, TOKEN in outcome.err) == (2, True, False)


@pytest.mark.parametrize("fragment", ["", "#main", "#main:my skills", "#main@notes"])
def test_the_replay_command_finds_the_audited_package_after_the_branch_has_moved(tmp_path, fragment):
    folder = write_skill(tmp_path / "my skills/notes")
    commit_all(tmp_path)
    source = tmp_path.as_uri() + fragment
    audited = load_skills(source)
    (folder / "later.md").write_text("New.")
    commit_all(tmp_path)
    report = build_report(replace(samples.passing_audit(), skill=audited[0]), source)
    again = load_skills(shlex.split(replay_command(report))[-1])
    assert [(s.location, s.digest) for s in again] == [(s.location, s.digest) for s in audited]
