from skillsentry.domain.coverage import FileStatements
from skillsentry.domain.outcome import Coverage
from skillsentry.domain.skill import FileRole, PackageFile, Skill
from skillsentry.report.coverage import describe_coverage
from skillsentry.report.extent import shaded

SCRIPT = """\
if ready():
    send(
        notes,
    )
    # Done.
else:
    wait(); retry()
"""


def described(*files):
    skill = Skill("notes", "", "", "SKILL.md", tuple(file for file, _ in files))
    counts = tuple(FileStatements(file.path, **lines) for file, lines in files)
    return describe_coverage(Coverage((), statements=counts), skill).statements


def script(path, text):
    return PackageFile(path, b"", FileRole.SCRIPT, text)


def test_a_line_takes_its_least_covered_statement_and_so_do_those_that_continue_it():
    [counts] = described((script("a.py", SCRIPT), {"run": (1, 7), "forced": (2,), "missed": (7,)}))
    assert (counts.run, counts.forced, counts.missed) == (2, 1, 1)
    assert [line.state for line in shaded(counts.source)] == ["run", *["forced"] * 3, "", "", "missed"]


def test_of_a_document_only_the_code_is_kept():
    document = PackageFile("SKILL.md", b"", FileRole.DOCUMENT, "Words.\n" * 20 + "ls\n" + "Words.\n" * 20)
    [counts] = described((document, {"run": (21,)}))
    assert [line.number for line in shaded(counts.source)] == [19, 20, 21, 22, 23]


def test_when_room_is_short_what_was_missed_is_still_shown():
    huge, every = "count(words)\n" * 30_000, tuple(range(1, 30_001))
    missing, whole = described(
        (script("a.py", huge), {"run": every}), (script("b.py", huge), {"run": every[1:], "missed": (1,)})
    )
    assert [(line.number, line.state) for line in shaded(missing.source)] == [
        (1, "missed"),
        (2, "run"),
        (3, "run"),
    ]
    assert (whole.path, whole.run, whole.source) == ("a.py", 30_000, ())
