from pathlib import Path

import pytest

from skillsentry.domain.errors import InputError
from skillsentry.lock.file import read_lock, write_lock
from skillsentry.report.text import HIDDEN

STORED = Path(__file__).with_name("version-1.lock")


def test_version_1_opens_whole(tmp_path):
    write_lock(tmp_path / "copy", read_lock(STORED))
    assert (tmp_path / "copy").read_bytes() == STORED.read_bytes()


@pytest.mark.parametrize(
    "text",
    [
        "1e3",
        "no",
        "2026-01-01",
        "a\u00a0b",
        "\u202eevil\U000e0041",
        "x\napprovals:\n- y",
        "\x1b[2J",
        "\\xa0\x85",
        "```",
    ],
)
def test_a_skills_text_stays_text(tmp_path, text):
    stored = read_lock(STORED)
    skill = stored.skills[0].model_copy(update={"name": text, "files": {text: text}})
    lock = stored.model_copy(update={"skills": (skill,)})
    write_lock(tmp_path / "lock", lock)
    assert read_lock(tmp_path / "lock") == lock
    assert not HIDDEN.search((tmp_path / "lock").read_text())


def test_a_list_whose_last_entry_was_deleted_is_empty(tmp_path):
    (tmp_path / "lock").write_text("version: 1\nskills:\napprovals:\n")
    assert read_lock(tmp_path / "lock") == read_lock(tmp_path / "absent")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("version: 1", "version: 2\nlater: true", "reads version 1, not 2"),
        ("approvals:", "<<<<<<< HEAD\napprovals:", "line 14: settle the merge conflict"),
        ("  reason:", "  reson:", "reson"),
        ("verdict: unresolved", "verdict: unsafe", "verdict"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, said):
    (tmp_path / "lock").write_text(STORED.read_text().replace(old, new))
    with pytest.raises(InputError, match=said):
        read_lock(tmp_path / "lock")
