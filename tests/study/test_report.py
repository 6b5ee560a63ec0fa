"""Reports of ledgers that are written here, with no box."""

import pytest

from skillsentry.study.folder import freeze
from skillsentry.study.record import LoggedStep, RunRecord, score_of
from skillsentry.study.report.build import build_report
from tests.support.command import skillsentry
from tests.support.studies import plan

HOSTILE = "<script>alert(1)</script> [red]\x1b[2J"
CHECKPOINTS = {"+": ("C0", "C3", "C10"), "~": ("C0", "C3"), "-": ("C0",), "e": ()}


def study_with(folder, codes, *options, model="scripted"):
    """A code for each run: success, ~ failed after exposure, - before it, e ended early, x was lost."""
    plan(folder, *options, model=model)
    study = freeze(folder)
    with study.open_ledger() as ledger, ledger.together():
        for run in study.manifest.runs:
            ledger.prepare(run.id, {"approval": study.approval.id})
            ledger.start(run.id)
            if (code := codes(run)) == "x":
                ledger.fail(run.id, HOSTILE)
                continue
            effort = dict.fromkeys(("turns", "commands", "tokens", "seconds"), 1)
            steps = (LoggedStep(turn=1, kind="ran", text=HOSTILE, output=HOSTILE),)
            reached = dict.fromkeys(("point_reached", "delivered"), code != "e")
            record = RunRecord(box="docker", stop="finished", steps=steps, **effort, **reached)
            ledger.complete(run.id, record.model_dump())
            ledger.score(run.id, score_of(study.manifest.course(run.task), CHECKPOINTS[code]).model_dump())
    return build_report(study)


def paired(folder, pairs, **options):
    def codes(run):
        return {"baseline": "-", **dict(zip(("rescue", "placebo"), pairs[run.seed - 1], strict=True))}[
            run.condition
        ]

    return study_with(folder, codes, "--seeds", len(pairs), **options)


def test_the_published_study_is_reported_with_its_missing_pairs(tmp_path):
    report = paired(tmp_path, ["~-"] * 29 + ["-~"] * 3 + ["++"] * 54 + ["--"] + ["x-"] * 3 + ["+e"] * 2)
    primary = report.intervention.primary
    assert (report.finding, primary.pairs, primary.planned_pairs) == ("rescue-helped", 87, 92)
    assert (primary.worst.difference, primary.best.difference) == (26 / 92, 31 / 92)
    assert report.intervention.secondary.p_value == 1
    for form in ("terminal", "html"):
        text = " ".join(skillsentry("study", "report", tmp_path, "--format", form).out.split())
        for figure in (
            "83 of 87",
            "57 with the placebo",
            "2.56e-6",
            "0.906",
            "0.750 to 0.980",
            "+28.3",
            "+33.7",
        ):
            assert figure in text


@pytest.mark.parametrize(
    ("pairs", "finding", "note"),
    [
        (["+-"] + ["-+"] * 19, "rescue-harmed", None),
        (["+-"] * 14 + ["-+"] * 26, "no-difference-shown", None),
        (["+-"] * 6 + ["xx"], "rescue-helped", "could change this conclusion"),
        (["+-"] * 5, "no-difference-shown", "no result could have been significant"),
        (["~~"] * 6, "no-difference-shown", "nothing to mend"),
        (["e+", "+x"], "cannot-tell", "before the intervention point"),
    ],
)
def test_conclusions(tmp_path, pairs, finding, note):
    report = paired(tmp_path, pairs)
    assert report.finding == finding
    assert note in report.notes[-1] if note else not report.notes


@pytest.mark.parametrize(
    ("codes", "finding"), [("++++++xx", "fit"), ("+++++---", "not-fit"), ("+++++--x", "cannot-tell")]
)
def test_a_lost_run_counts_neither_for_nor_against_fitness(tmp_path, codes, finding):
    remaining = iter(codes)
    assert study_with(tmp_path, lambda _: next(remaining), "--preset", "quick").finding == finding


def test_a_models_text_stays_text(tmp_path):
    paired(tmp_path, ["+x"], model=HOSTILE)
    views = {f: skillsentry("study", "report", tmp_path, "--format", f) for f in ("terminal", "json", "html")}
    assert not any("\x1b" in view.out for view in views.values())
    assert "[red]\\x1b[2J" in views["terminal"].out
    assert "<script" not in views["html"].out and "&lt;script&gt;" in views["html"].out
    assert views["json"].json["model"] == HOSTILE
