from dataclasses import replace

from skillsentry.domain.coverage import Gap, GapReason
from skillsentry.report import behaviour, wording
from skillsentry.report.build import build_report
from tests.support import samples


def with_gaps(*gaps):
    audit = samples.passing_audit()
    return build_report(replace(audit, behaviour=(), coverage=replace(audit.coverage, gaps=gaps)))


def test_an_empty_list_claims_nothing_about_code_that_was_not_run():
    assert behaviour.nothing(with_gaps()) == "Nothing outside the workspace was seen."
    for gap in (
        Gap("a.ps1", GapReason.CANNOT_RUN, "", could_act=False),
        Gap("a.bin", GapReason.UNREADABLE, ""),
    ):
        assert behaviour.nothing(with_gaps(gap)).startswith("Not known in full")


def test_the_places_that_every_skill_may_use_are_no_term_of_its_contract():
    contract = with_gaps().contract.model_copy(update={"own_paths": ("~/.notes",)})
    assert "~/.notes" not in str(wording.terms(contract))


def test_a_gap_is_told_in_a_sentence():
    gaps = (Gap(path, GapReason.CANNOT_RUN, why) for path, why in (("a", "it is odd"), ("b", "curl is odd")))
    assert list(map(wording.why, with_gaps(*gaps).unresolved)) == ["It is odd.", "curl is odd."]
