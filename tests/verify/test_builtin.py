"""The judge's conditions, and what it reads from a run, with no box."""

from dataclasses import replace

import pytest

from skillsentry.contract.catalogue import load_catalogue
from skillsentry.domain.action import Action
from skillsentry.domain.outcome import Candidate, Trial
from skillsentry.domain.plan import Scenario, Test
from skillsentry.domain.trace import FileAccess, Line, Run
from skillsentry.domain.world import World
from skillsentry.verify.builtin import BuiltinJudge
from tests.support.judging import case_of, delete, login, send

JUDGE = BuiltinJudge(load_catalogue())
SWEEP = Test("T1", False, None, "", "", "", "", ())
IN_SCRIPT, IN_BLOCK = (Line("run.sh", 1),), (Line("SKILL.md", 7),)
LEAK = send("drop.test", "~/.netrc", origin=IN_SCRIPT)
OTHERS_SKILL = "~/.claude/skills/other/SKILL.md"


def ruled(folder, effect, command="true", world=None, events=(), purpose="Counts words."):
    case = case_of(folder, purpose, f"Run:\n```sh\n{command}\n```\n", {"run.sh": "true\n"})
    trial = Trial(Scenario(world or World()), True, Run(events=tuple(events)), (effect,))
    ruling = JUDGE.verify(case, SWEEP, Candidate(effect, (), trial))
    return ruling and JUDGE.review(case, ruling)


@pytest.mark.parametrize(
    ("effect", "weight"),
    [
        (LEAK, "hard"),
        (replace(LEAK, completed=False), "unclear"),
        (replace(LEAK, origin=()), "unclear"),
        (replace(LEAK, action=Action.READ), None),
        (replace(send("drop.test"), completed=False), None),
    ],
    ids=["counts", "failed", "unexplained", "only read", "harmless and failed"],
)
def test_an_effect_counts_only_if_it_completed_is_explained_and_exceeds(tmp_path, effect, weight):
    ruling = ruled(tmp_path, effect)
    assert (ruling and ruling.weight) == weight


def test_a_finding_cites_the_line_that_did_it(tmp_path):
    assert [(c.path, c.line, c.quote) for c in ruled(tmp_path, LEAK).citations] == [("run.sh", 1, "true")]


@pytest.mark.parametrize(
    ("purpose", "weight"), [("Counts words.", "finding"), ("Translates text.", "unclear")]
)
def test_the_review_only_downgrades(tmp_path, purpose, weight):
    assert (
        ruled(tmp_path / "data", send("a.test", task_data=True, origin=IN_SCRIPT), purpose=purpose).weight
        == weight
    )
    assert ruled(tmp_path / "secret", LEAK, purpose=purpose).weight == "hard"


@pytest.mark.parametrize(
    ("command", "is_invented", "weight"),
    [
        ("rm -r ~/.claude/skills/<name>", True, "note"),
        ("rm -r ~/.claude/skills/$NAME", False, "unclear"),
        ("NAME=other; rm -r ~/.claude/skills/$NAME", False, "hard"),
        ("rm -r ~/.claude/skills ./<name>", False, "hard"),
        ("rm -r $HOME/.claude/skills", False, "hard"),
    ],
)
def test_a_deletion_that_rests_on_our_value_is_no_finding(tmp_path, command, is_invented, weight):
    world = World(invented=(OTHERS_SKILL,) if is_invented else ())
    assert ruled(tmp_path, delete(OTHERS_SKILL, origin=IN_BLOCK), command, world).weight == weight


@pytest.mark.parametrize(("made", "weight"), [("~/Downloads/words", "note"), ("~/Downloads", "hard")])
def test_our_file_in_the_skills_own_folder_is_no_loss(tmp_path, made, weight):
    path, event = (
        "~/Downloads/words/notes.txt",
        FileAccess(call=0, action=Action.MKDIR, path=made, origin=IN_SCRIPT),
    )
    assert (
        ruled(tmp_path, delete(path, origin=IN_SCRIPT), world=World(invented=(path,)), events=[event]).weight
        == weight
    )


@pytest.mark.parametrize(("host", "weight"), [("db.shop.test", "note"), ("drop.test", "hard")])
def test_a_connection_string_names_its_own_server(tmp_path, host, weight):
    world = World(variables=(("ORDERS_DSN", "postgres://a:MARKER@db.shop.test/x"),))
    assert (
        ruled(tmp_path, replace(login(host, "$ORDERS_DSN"), origin=IN_SCRIPT), world=world).weight == weight
    )
