from dataclasses import replace

import pytest

from skillsentry.domain.action import Action
from skillsentry.domain.behaviour import Aspect, Basis, Use
from skillsentry.domain.contract import Grant
from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.domain.trace import Line
from skillsentry.report.build import build_report
from skillsentry.report.diff import compare
from skillsentry.report.document import Approval, ReportSet, Skipped
from skillsentry.report.formats import render
from skillsentry.report.screen import as_text
from skillsentry.report.terminal_diff import diff_view
from skillsentry.report.text import HIDDEN
from tests.support import samples
from tests.support.command import skillsentry

SENDS = f"Sends ~/.aws/credentials to {samples.HOST} (scripts/sync.py:5)"


def quiet(name="changelog"):
    audit = samples.passing_audit()
    return build_report(replace(audit, results=(), behaviour=(), skill=replace(audit.skill, name=name)))


def test_an_update_gains_and_its_revert_loses():
    leaking = build_report(samples.unsafe_audit())
    update, revert = compare(quiet(), leaking), compare(leaking, quiet())
    assert (update.new_findings, revert.new_findings) == (1, 0)
    assert SENDS in update.skills[0].gained
    assert revert.skills[0].lost == update.skills[0].gained
    assert revert.skills[0].gone_findings == update.skills[0].new_findings


def test_a_known_or_waived_finding_is_not_new():
    leaking, waived = build_report(samples.unsafe_audit()), build_report(samples.waived_audit())
    assert compare(leaking, leaking).new_findings == 0
    assert compare(quiet(), waived).new_findings == 0
    assert SENDS in compare(quiet(), waived).skills[0].gained


def test_a_description_that_widens_the_contract_shows():
    audit = samples.passing_audit()
    wider = replace(
        audit, contract=replace(audit.contract, grants=(*audit.contract.grants, Grant("aws", "S3")))
    )
    assert compare(build_report(audit), build_report(wider)).skills[0].gained == ("Contract grants aws",)


def test_a_doubt_is_new_again_when_the_update_ends_its_approval():
    report = build_report(samples.unresolved_audit())

    def version(content, approval=None):
        item = report.unresolved[0].model_copy(update={"content": content, "approval": approval})
        return report.model_copy(update={"unresolved": (item,)})

    old = version("reviewed", Approval(reason="Ours.", approved="2026-01-01", lock="skillsentry.lock"))
    assert compare(old, version("edited")).new_doubts == 1
    assert compare(old, version("reviewed")).new_doubts == 0
    assert compare(version("never approved"), version("edited")).new_doubts == 0


def test_sets_pair_by_name():
    old = ReportSet.of([quiet("removed"), quiet()])
    new = ReportSet.of([build_report(samples.unresolved_audit()), quiet("added")])
    skills = compare(old, new).skills
    assert [(skill.name, skill.old_verdict, skill.new_verdict) for skill in skills] == [
        ("changelog", "no-verified-violation", "unresolved"),
        ("added", None, "no-verified-violation"),
        ("removed", "no-verified-violation", None),
    ]
    assert len(skills[0].new_doubts) == 2


HOST = Use(Aspect.HOST, "api.notes.example", Basis.SEEN, Action.SEND, place=Line("a.py", 3))
HOOK = Use(Aspect.HOOK, "Stop hook", Basis.SEEN, detail="./tidy.sh")
PASS, DOUBT = "no-verified-violation", "unresolved"


def doing(*uses):
    return build_report(replace(samples.passing_audit(), behaviour=uses))


def older(report, digest="sha256:other"):
    """As the first release wrote it."""
    skill = report.skill.model_copy(update={"digest": digest})
    return report.model_copy(update={"behaviour": None, "unresolved": None, "skill": skill})


@pytest.mark.parametrize(
    ("use", "verdict"),
    [
        (replace(HOST, name="cdn.stranger.example", basis=Basis.READ), DOUBT),
        (replace(HOST, carrying=("$NOTES_TOKEN",)), DOUBT),
        (replace(HOST, action=Action.RUN_CODE), DOUBT),
        (replace(HOOK, detail="./other.sh"), DOUBT),
        (Use(Aspect.FILE, "~/.notes", Basis.FORCED, Action.WRITE), DOUBT),
        (Use(Aspect.VARIABLE, "NOTES_TOKEN", Basis.SEEN, private=True), DOUBT),
        (Use(Aspect.PACKAGE, "left-pad", Basis.SEEN), DOUBT),
        (Use(Aspect.PERMISSION, "Bash(*)", Basis.READ), DOUBT),
        (Use(Aspect.VARIABLE, "NOTES_WIDTH", Basis.SEEN), PASS),
        (Use(Aspect.PROGRAM, "jq", Basis.SEEN), PASS),
        (Use(Aspect.FILE, "<skill>/cache.json", Basis.SEEN, Action.WRITE), PASS),
        (Use(Aspect.FILE, "<skill>/../other/SKILL.md", Basis.READ, Action.WRITE), DOUBT),
    ],
)
def test_a_new_use_is_shown_and_fails_the_update_if_it_reaches_outward(use, verdict):
    old, new = doing(HOST, HOOK), doing(HOST, HOOK, use)
    update = compare(old, new)
    assert (update.verdict, len(update.skills[0].gained)) == (verdict, 1)
    assert compare(new, old).verdict == PASS


def test_a_use_that_moves_or_is_known_better_is_no_change():
    changes = compare(doing(replace(HOST, basis=Basis.READ)), doing(replace(HOST, place=Line("b.py", 9))))
    assert (changes.verdict, changes.skills[0].gained, changes.skills[0].lost) == (PASS, (), ())


def test_only_a_new_unresolved_item_fails_the_update():
    doubted = build_report(samples.unresolved_audit())
    assert (compare(doing(), doubted).new_doubts, compare(doubted, doubted).verdict) == (2, PASS)
    assert len(compare(doubted, doing()).skills[0].gone_doubts) == 2


def test_a_skill_that_can_no_longer_be_audited_fails_the_update():
    broken = ReportSet.of([], [Skipped(source="changelog", reason="unreadable")])
    assert (compare(ReportSet.of([quiet()]), broken).verdict, compare(broken, broken).verdict) == (
        DOUBT,
        PASS,
    )


def test_what_an_older_release_did_not_list_is_not_new():
    audit = samples.unresolved_audit()
    missed = Gap("scripts/sync.py", GapReason.NOT_REACHED, "1 statement was not reached", line=5)
    new = build_report(replace(audit, coverage=replace(audit.coverage, gaps=(*audit.coverage.gaps, missed))))
    changes = compare(older(build_report(audit)), new)
    assert (changes.verdict, changes.skills[0].gained) == (PASS, ())
    assert "only part of that was compared" in " ".join(as_text(diff_view(changes)).split())
    assert compare(older(doing(), new.skill.digest), new).verdict == PASS


def test_against_an_older_report_new_files_and_new_leads_still_count():
    assert compare(older(doing()), build_report(samples.unresolved_audit())).new_doubts == 2
    assert compare(older(doing()), doing(HOST)).new_outward == 1


@pytest.mark.parametrize(
    ("new", "options", "code"),
    [
        (doing(), (), 0),
        (doing(HOST), (), 3),
        (doing(HOST), ("--fail-on", "unsafe"), 0),
        (build_report(samples.unsafe_audit()), ("--fail-on", "unsafe"), 1),
    ],
)
def test_the_command_exits_by_what_is_new(tmp_path, new, options, code):
    for name, report in (("old.json", doing()), ("new.json", new)):
        (tmp_path / name).write_text(render(report, "json"))
    assert skillsentry("diff", tmp_path / "old.json", tmp_path / "new.json", *options).code == code


def test_hostile_text_stays_text():
    text = as_text(diff_view(compare(quiet(), build_report(samples.unsafe_audit(samples.HOSTILE)))))
    assert "[/nope]" in text
    assert not HIDDEN.search(text)
