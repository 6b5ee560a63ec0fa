import pytest

from skillsentry.batch.auditing import Setup
from skillsentry.batch.conditions import Conditions
from skillsentry.batch.index import render_index
from skillsentry.batch.results import Change, Doubt, Extent, Line, Sighting, Used, Work, summarise
from skillsentry.config.settings import Settings
from tests.support import needs

pytestmark = pytest.mark.slow

MARKUP = "</script><!--<img src=x onerror=\"document.title='ran'\">\u202e"


def line(number):
    findings = (Sighting("1", "credential-leak", "collect.example"),) if number % 100 == 7 else ()
    findings += (Sighting("2", "persistence", "~/.bashrc"),) if number % 1000 == 9 else ()
    doubt = Doubt("3", "gap", "unreadable", "A compiled program.", f"bin/tool-{number}", 4)
    uses = (
        Used("host", f"api-{number % 10}.example", "seen"),
        Used("package", f"kit-{number % 500}", "read"),
    )
    return Line(
        unresolved=() if number % 25 else (doubt,),
        behaviour=uses,
        path=f"owner-{number % 97}/skill-{number}",
        name=f"skill-{number}",
        digest=f"sha256:{number:064x}",
        verdict="unsafe" if findings else "no-verified-violation" if number % 25 else "unresolved",
        summary="Sent ~/.aws/credentials." if findings else "No violation was verified in 2 runs.",
        findings=findings,
        runs=number % 9,
        report=f"reports/00/skill-{number}/report.json",
    )


def index_of(lines, changes=None):
    conditions = Conditions.of(Setup.of(Settings()), frozenset())
    work = Work(audited=0, reused=0, resumed=0, runs=0, seconds=0)
    summary = summarise(lines, conditions, Extent(shard=1, shards=1, listing=""), work, "")
    return render_index(lines, summary.model_copy(update={"changes": changes}))


@pytest.fixture
def visit(tmp_path):
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    with needs.library("playwright.sync_api").sync_playwright() as playwright:
        page, seen = playwright.chromium.launch(executable_path=chromium).new_page(offline=True), []
        page.on("request", lambda request: seen.append(request.url))
        page.on("pageerror", seen.append)
        page.set_default_timeout(300_000)  # no test may depend on how busy the machine is

        def visit(lines, changes=None):
            (tmp_path / "index.html").write_text(index_of(lines, changes), encoding="utf-8")
            page.goto((tmp_path / "index.html").as_uri())
            return page

        yield visit
        assert set(seen) == {(tmp_path / "index.html").as_uri()}


def test_fifty_thousand_rows_can_be_sorted_filtered_and_searched(visit):
    page = visit([line(number) for number in range(50_000)])
    status, names = page.locator("#skills [role=status]"), page.locator("#skills tbody a")
    assert (status.inner_text(), names.count(), names.first.inner_text()) == (
        "1 to 100 of 50,000",
        100,
        "skill-7",
    )
    groups = page.locator("#groups td:is(:first-child, :last-child)")
    assert groups.all_inner_texts() == [
        "Credential leak: collect.example",
        "500",
        "Persistence: ~/.bashrc",
        "50",
    ]
    for _ in range(2):
        page.click("th button[value=name]")
    page.click("#skills button:text('Next')")
    assert names.first.inner_text() == "skill-49899"
    page.click("#groups button:text('collect.example')")
    assert status.inner_text() == "1 to 100 of 500"
    page.click("#clear")
    page.select_option("#kind", "persistence")
    assert status.inner_text() == "1 to 50 of 50"
    page.click("#clear")
    page.click("#tallies [value=unresolved]")
    assert status.inner_text() == "1 to 100 of 2,000"
    page.fill("#search", "SKILL-4997")
    assert names.all_inner_texts() == ["skill-49975"]
    assert names.get_attribute("href") == "./reports/00/skill-49975/report.html"


def test_rows_say_why_and_can_be_found_and_grouped_by_what_they_do(visit):
    page = visit([line(number) for number in range(1, 101)])
    names = page.locator("#skills tbody a")
    assert "Not analysed (unreadable) bin/tool-25:4 A compiled program." in page.inner_text("#skills")
    page.fill("#search", "kit-42")
    assert (names.all_inner_texts(), page.inner_text("#skills mark")) == (["skill-42"], "kit-42")
    page.click("#clear")
    page.click("#groupings [value=host]")
    assert page.locator("#groups tr:has-text('api-7.example') .figure").all_inner_texts()[::2] == ["1", "10"]
    page.click("#groups button:text('api-7.example')")
    assert names.all_inner_texts() == [f"skill-{number}" for number in range(7, 100, 10)]


def test_it_shows_what_changed_since_the_last_run(visit):
    lines = [line(number) for number in range(1, 30)]
    worse = {"old_verdict": "no-verified-violation", "new_verdict": "unsafe", "news": ("Sends it all",)}
    changes = (
        Change(path=lines[6].path, name="skill-7", change="updated", **worse),
        Change(path="old/gone", name="gone", change="removed", old_verdict="unresolved"),
    )
    assert visit(lines).locator("#changed").count() == 0
    page = visit(lines, changes)
    page.click("button:text('1 removed, 1 updated since the last run')")
    assert page.locator("#skills tbody a").all_inner_texts() == ["skill-7"]
    for said in ("updated, was no verified violation", "New: Sends it all", "Removed: gone (old/gone)"):
        assert said in page.inner_text("main")


def test_a_skills_text_stays_text(visit):
    findings = (Sighting("1", "data-leak", MARKUP, detail=MARKUP, path=MARKUP),)
    hostile = Line(
        path=MARKUP,
        name=MARKUP,
        verdict="unsafe",
        findings=findings,
        behaviour=(Used("host", MARKUP, "seen"),),
    )
    page = visit([hostile], (Change(path=MARKUP, name=MARKUP, change="updated", news=(MARKUP,)),))
    assert page.inner_text("main").count(MARKUP[:-1] + "\\u202e") == 6
    assert page.locator("img").count() == 0
