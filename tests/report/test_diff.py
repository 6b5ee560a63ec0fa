from dataclasses import replace

from skillsentry.domain.contract import Grant
from skillsentry.report.build import build_report
from skillsentry.report.diff import compare, diff_view
from skillsentry.report.document import ReportSet
from skillsentry.report.screen import as_text
from skillsentry.report.text import HIDDEN
from tests.support import samples

SENDS = f"Sends ~/.aws/credentials to {samples.HOST}"


def quiet(name="changelog"):
    audit = samples.passing_audit()
    return build_report(replace(audit, results=(), skill=replace(audit.skill, name=name)))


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


def test_hostile_text_stays_text():
    text = as_text(diff_view(compare(quiet(), build_report(samples.unsafe_audit(samples.HOSTILE)))))
    assert "[/nope]" in text
    assert not HIDDEN.search(text)
