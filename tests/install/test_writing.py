"""An install that is cut short at any step leaves a whole version."""

import os
import signal
import sys

import pytest

from skillsentry.domain.errors import InputError
from skillsentry.install import writing
from skillsentry.install.contents import files_of
from skillsentry.skill.load import load_skill
from skillsentry.skill.tree import RawFile
from tests.support.people import snapshot
from tests.support.skills import write_skill

OLD = [RawFile("SKILL.md", b"old"), RawFile("gone.txt", b"old")]
NEW = [RawFile("SKILL.md", b"new", True), RawFile("docs/main", link="../SKILL.md")]


def install(folder, files, names=("a", "b")):
    with writing.placed(dict.fromkeys(names, files), folder, lambda: None):
        (folder.parent / "recorded").touch()


def cut_short(folder, step, stop):
    """Calls `stop` before that line of the install, in a child process. False if the install got through."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    lines = iter(range(10_000))

    def trace(frame, event, _):
        if event == "line" and not (folder.parent / "recorded").exists() and next(lines) == step:
            stop()
        return trace if frame.f_code.co_name in ("placed", "_swap", "_write") else None

    code = 1
    try:
        os.fsync = lambda _: None
        sys.settrace(trace)
        install(folder, NEW)
        code = 0
    finally:
        os._exit(code)


def interrupt():
    raise KeyboardInterrupt


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("can_exchange", [True, False])
@pytest.mark.parametrize("stop", [interrupt, kill])
def test_at_every_line(tmp_path, monkeypatch, stop, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(writing, "_exchange", lambda first, second: False)
    for name, files in (("old", OLD), ("new", NEW)):
        writing.write_files(files, tmp_path / name)
    old, new = snapshot(tmp_path / "old"), snapshot(tmp_path / "new")
    for step in range(10_000):
        folder = tmp_path / str(step) / "skills"
        folder.mkdir(parents=True)
        for name in "ab":
            writing.write_files(OLD, folder / name)
        if not cut_short(folder, step, stop):
            break
        if stop is kill and not can_exchange:  # between two renames, the old version lies aside
            writing.clear_up(folder)
        assert all(
            snapshot(folder / name) in ((old,) if stop is interrupt else (old, new)) for name in "ab"
        ), step
        writing.clear_up(folder)
        assert sorted(os.listdir(folder)) == ["a", "b"]
    assert step > 30
    assert [snapshot(folder / name) for name in sorted(os.listdir(folder))] == [new, new]


def test_a_failure_afterwards_puts_everything_back(tmp_path):
    install(tmp_path / "skills", OLD, ["a"])
    before = snapshot(tmp_path)
    with pytest.raises(KeyError), writing.placed({"a": NEW, "b": NEW}, tmp_path / "skills", lambda: None):
        raise KeyError
    assert snapshot(tmp_path) == before
    assert os.listdir(tmp_path / "skills") == ["a"]


@pytest.mark.parametrize(
    "files",
    [
        [RawFile("out", link="..")],
        [RawFile("here", link="."), RawFile("out", link="here/..")],
        [RawFile("out", link="../outside"), RawFile("out/planted", b"x")],
        [RawFile("twice", b"1"), RawFile("twice", b"2")],
    ],
)
def test_nothing_is_written_through_a_link_or_over_a_file(tmp_path, files):
    (tmp_path / "outside").mkdir()
    with pytest.raises(InputError):
        writing.write_files(files, tmp_path / "skill")
    assert os.listdir(tmp_path / "outside") == []


def test_a_file_with_a_secret_is_for_its_owner_alone(tmp_path):
    files = {".env": "TALLY_API_KEY=sk-Zq7Lm2Xv9Rt4Bn8Kc3Wd6Hs1\n"}
    skill = load_skill(write_skill(tmp_path / "tally", files=files))
    (tmp_path / "skills").mkdir()
    install(tmp_path / "skills", files_of(skill), ("tally",))
    assert (tmp_path / "skills/tally/.env").stat().st_mode & 0o777 == 0o600
