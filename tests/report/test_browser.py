import pytest

from skillsentry.report.document import ReportSet
from skillsentry.report.formats import render
from tests.support import needs, samples

pytestmark = pytest.mark.slow

LOWEST_CONTRAST = """() => {
  const channels = colour => colour.match(/[\\d.]+/g).map(Number);
  const luminance = colour => channels(colour).slice(0, 3)
    .map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const behind = element => {
    const colour = getComputedStyle(element).backgroundColor;
    return channels(colour)[3] === 0 ? behind(element.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll("main *")]
    .filter(e => [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map(e => [luminance(getComputedStyle(e).color), luminance(behind(e))])
    .map(pair => (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05)));
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    with needs.library("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    def visit(document, **options):
        path = tmp_path / "report.html"
        path.write_text(render(document, "html"), encoding="utf-8")
        page, requests = browser.new_page(offline=True, **options), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        return page

    return visit


@pytest.mark.parametrize("report", samples.every_report(), ids=lambda report: report.verdict)
def test_a_phone_shows_the_verdict_first(visit, report):
    page = visit(report, viewport={"width": 360, "height": 640})
    assert page.inner_text("h1").lower().startswith(report.verdict.replace("-", " "))
    summary = page.locator(".summary").bounding_box()
    assert summary["y"] + summary["height"] < 640
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_both_colour_schemes_are_readable(visit):
    backgrounds = set()
    for scheme in ("light", "dark"):
        page = visit(ReportSet.of(samples.every_report()), color_scheme=scheme)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_a_finding_marks_its_lines_its_marker_and_its_run(visit):
    page = visit(samples.every_report()[1])
    assert page.locator(".cited .number").all_inner_texts() == ["3", "5"]
    assert page.inner_text("pre mark") == samples.MARKER
    assert page.locator(".runs tbody td").all_inner_texts() == ["Not seen"] * 3 + ["Seen"]


def test_the_keyboard_opens_a_script_shaded_by_what_ran(visit):
    page = visit(samples.every_report()[0])
    assert not page.locator(".script .source").is_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    shaded = {
        state: page.locator(f".line.{state} .number").all_inner_texts()
        for state in ("run", "forced", "missed")
    }
    assert shaded == {"run": ["1", "2", "3", "7"], "forced": ["4"], "missed": ["5"]}
    lines = page.locator(".script .line")
    assert len(set(lines.evaluate_all("all => all.map(line => getComputedStyle(line).backgroundColor)"))) == 4


def test_hostile_text_does_nothing_even_without_the_content_policy(visit):
    hostile = ReportSet.of(samples.every_report(samples.HOSTILE + "x" * 300))
    page = visit(hostile, bypass_csp=True, viewport={"width": 360, "height": 640})
    assert page.locator("script, img").count() == 0
    assert '<script>document.title="owned"</script>' in page.inner_text(".summary >> nth=1")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
