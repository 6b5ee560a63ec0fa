import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from skillsentry.domain.errors import InputError
from skillsentry.ledger.entries import OrderError, State
from skillsentry.ledger.store import Ledger
from tests.support.command import execute

OPEN = """
import os, pathlib, resource, sys
from skillsentry.ledger.store import Ledger
ledger = Ledger(pathlib.Path(sys.argv[1]), "study")
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my ledger?.sqlite"


@pytest.fixture
def ledger(path):
    with Ledger(path, "study") as opened:
        yield opened


def test_every_step_and_attempt_is_kept(ledger, path):
    ledger.prepare("a", {"seed": 1})
    ledger.start("a")
    ledger.fail("a", "box", {"reason": "'; DROP TABLE entries \udc80"})
    ledger.prepare("a")
    ledger.start("a")
    ledger.complete("a", {"turns": [1, 2]})
    ledger.score("a", {"passed": True})
    with Ledger(path, "study", read_only=True) as reader:
        history = reader.history("a")
        assert [entry.attempt for entry in history] == [1, 1, 1, 2, 2, 2, 2]
        assert history[2].data == {"cause": "box", "reason": "'; DROP TABLE entries \udc80"}
        assert reader.latest("a").data == {"passed": True}
        assert reader.latest("a", State.COMPLETED).data == {"turns": [1, 2]}
        assert reader.counts() == dict.fromkeys(State, 0) | {State.SCORED: 1}


@pytest.mark.parametrize(
    "steps",
    ["start", "prepare prepare", "prepare complete", "prepare start score", "prepare start complete prepare"],
)
def test_steps_out_of_order_are_refused(ledger, steps):
    *allowed, refused = steps.split()
    for step in allowed:
        getattr(ledger, step)("a")
    with pytest.raises(OrderError):
        getattr(ledger, refused)("a")
    assert len(ledger.history("a")) == len(allowed)


def test_an_interrupted_item_never_becomes_a_success(path):
    script = OPEN + "ledger.prepare('a'); ledger.start('a'); ledger.prepare('b'); os.kill(os.getpid(), 9)"
    assert execute(sys.executable, "-c", script, path).code == -9
    with Ledger(path, "study") as ledger:
        assert ledger.latest("a").interrupted
        assert ledger.latest("b").state is State.PREPARED
        with pytest.raises(OrderError):
            ledger.complete("a")


def test_a_full_disk_is_explained_and_loses_nothing(path):
    script = OPEN + (
        "resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))\n"
        "for n in range(1000): ledger.prepare(str(n), {'text': 'x' * 9000}); print(n)"
    )
    outcome = execute(sys.executable, "-c", script, path)
    assert "InfrastructureError: cannot use the ledger" in outcome.err
    with Ledger(path, "study") as ledger:
        assert [entry.item for entry in ledger.entries()] == outcome.out.split() != []


def test_a_block_is_recorded_whole_or_not_at_all(ledger):
    with pytest.raises(OrderError), ledger.together():
        ledger.prepare("a")
        ledger.score("a")
    assert ledger.latest("a") is None


def test_threads_append_while_entries_are_read(ledger):
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(ledger.prepare, map(str, range(450))))
    assert len([ledger.start(entry.item) for entry in ledger.entries()]) == 450
    assert ledger.counts()[State.RUNNING] == 450


def test_a_second_writer_is_refused_and_interrupts_nothing(ledger, path):
    ledger.prepare("a")
    ledger.start("a")
    assert "another process is writing" in execute(sys.executable, "-c", OPEN, path).err
    assert ledger.latest("a").state is State.RUNNING


@pytest.mark.parametrize("statement", ["UPDATE entries SET state = 'scored'", "DELETE FROM entries"])
def test_the_file_itself_refuses_changes(ledger, path, statement):
    ledger.prepare("a")
    with closing(sqlite3.connect(path)) as db, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(statement)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "ledger version 2"),
        ("PRAGMA application_id = 7", "not a SkillSentry ledger"),
        ("UPDATE about SET purpose = 'batch'", "of a batch, not of a study"),
    ],
)
def test_a_foreign_file_is_refused_untouched(path, statement, message):
    Ledger(path, "study").close()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        Ledger(path, "study")
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(path):
    path.write_text("notes\n" * 100)
    with pytest.raises(InputError, match="is not a ledger"):
        Ledger(path, "study")
