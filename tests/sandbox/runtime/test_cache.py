import os

import pytest

from skillsentry.sandbox.runtime import location
from skillsentry.sandbox.runtime.cache import Cache


@pytest.fixture
def trees(tmp_path, monkeypatch):
    monkeypatch.setenv(location.VARIABLE, str(tmp_path))
    return tmp_path / location.TREES


def build(folder):
    (folder / "bin").mkdir()
    (folder / "bin/tool").write_text("whole")


def use(name="base", thorough=False, build=build):
    cache = Cache(thorough)
    folder = cache.get(name, build)
    cache.close()
    return folder


def rot(path):
    status = path.stat()
    path.write_text("wrong")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_a_sound_folder_is_not_built_again(trees):
    use()
    assert use(thorough=True, build=pytest.fail) == trees / "base"


@pytest.mark.parametrize(
    ("damage", "thorough"),
    [
        (os.remove, False),
        (lambda path: path.write_text(""), False),
        (lambda path: path.chmod(0o600), False),
        (lambda path: path.with_name("added").touch(), False),
        (lambda path: (path.parents[1] / "seal.json").write_text("{"), False),
        (rot, True),
    ],
)
def test_a_damaged_folder_is_repaired(trees, damage, thorough):
    damage(use() / "bin/tool")
    (tool,) = (use(thorough=thorough) / "bin").iterdir()
    assert (tool.read_text(), tool.stat().st_mode & 0o777) == ("whole", 0o644)


def test_a_failed_build_leaves_nothing(trees):
    with pytest.raises(ZeroDivisionError):
        use(build=lambda folder: 1 / 0)
    assert [path.name for path in trees.iterdir()] == ["lock"]


def test_only_what_nobody_has_used_for_a_while_is_pruned(trees):
    running = Cache()
    for folder in (use("old"), use("wanted"), running.get("running", build)):
        os.utime(folder, (0, 0))
    use("recent")
    (trees / "draft-interrupted").mkdir()
    Cache().prune(keep=["wanted"])
    running.close()
    assert {path.name for path in trees.iterdir()} == {"lock", "wanted", "running", "recent"}
