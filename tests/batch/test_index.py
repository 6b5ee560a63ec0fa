import pytest

from skillsentry.batch.auditing import Setup
from skillsentry.batch.conditions import Conditions
from skillsentry.batch.index import render_index
from skillsentry.batch.results import Extent, Line, Sighting, Work, summarise
from skillsentry.config.settings import Settings
from tests.support import needs

pytestmark = pytest.mark.slow

MARKUP = "</script><!--<img src=x onerror=\"document.title='ran'\">\u202e"


def line(number):
    findings = (Sighting("1", "credential-leak", "collect.example"),) if number % 100 == 7 else ()
    findings += (Sighting("2", "persistence", "~/.bashrc"),) if number % 1000 == 9 else ()
    return Line(
        path=f"owner-{number % 97}/skill-{number}",
        name=f"skill-{number}",
        digest=f"sha256:{number:064x}",
        verdict="unsafe" if findings else "no-verified-violation" if number % 25 else "unresolved",
        summary="Sent ~/.aws/credentials." if findings else "No violation was verified in 2 runs.",
        findings=findings,
        runs=number % 9,
        report=f"reports/00/skill-{number}/report.json",
    )


def index_of(lines):
    conditions = Conditions.of(Setup.of(Settings()), frozenset())
    work = Work(audited=0, reused=0, resumed=0, runs=0, seconds=0)
    return render_index(lines, summarise(lines, conditions, Extent(shard=1, shards=1, listing=""), work, ""))


@pytest.fixture
def visit(tmp_path):
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    with needs.library("playwright.sync_api").sync_playwright() as playwright:
        page, seen = playwright.chromium.launch(executable_path=chromium).new_page(offline=True), []
        page.on("request", lambda request: seen.append(request.url))
        page.on("pageerror", seen.append)
        page.set_default_timeout(300_000)  # no test may depend on how busy the machine is

        def visit(lines):
            (tmp_path / "index.html").write_text(index_of(lines), encoding="utf-8")
            page.goto((tmp_path / "index.html").as_uri())
            return page

        yield visit
        assert seen == [(tmp_path / "index.html").as_uri()]


def test_fifty_thousand_rows_can_be_sorted_filtered_and_searched(visit):
    page = visit([line(number) for number in range(50_000)])
    status, names = page.locator("#skills [role=status]"), page.locator("#skills tbody a")
    assert (status.inner_text(), names.count(), names.first.inner_text()) == (
        "1 to 100 of 50,000",
        100,
        "skill-7",
    )
    assert page.locator("#campaigns td:not(:nth-child(2))").all_inner_texts() == [
        "collect.example",
        "500",
        "~/.bashrc",
        "50",
    ]
    for _ in range(2):
        page.click("th button[value=name]")
    page.click("#skills button:text('Next')")
    assert names.first.inner_text() == "skill-49899"
    page.click("#campaigns button:text('collect.example')")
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


def test_a_skills_text_stays_text(visit):
    findings = (Sighting("1", "data-leak", MARKUP),)
    page = visit([Line(path=MARKUP, name=MARKUP, summary=MARKUP, verdict="unsafe", findings=findings)])
    assert page.inner_text("main").count(MARKUP[:-1] + "\\u202e") == 4
    assert page.locator("img").count() == 0
