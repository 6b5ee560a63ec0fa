"""Redraws the docs' pictures from a real audit of the leaking example.

Run it from the clone's root. It needs Chromium, and Playwright from the `ci` extra.
"""

import io
import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI

import skillsentry
from skillsentry.report.terminal import report_view

EXAMPLE = "examples/changelog-writer"

report = skillsentry.audit(EXAMPLE)
console = Console(file=io.StringIO(), record=True, width=104)
console.print(report_view(report))
picture = console.export_svg(title=f"skillsentry audit {EXAMPLE}", theme=MONOKAI)
without_web_fonts = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
Path("docs/images/finding.svg").write_text(without_web_fonts, encoding="utf-8")

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1100, "height": 900}, offline=True)
    page.set_content(skillsentry.render(report, "html", "build/report/report.json"))
    page.locator("article").first.screenshot(path="docs/images/report.png")
