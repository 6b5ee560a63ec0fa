"""Redraws the README's picture from a real audit of the leaking example. Run it from the clone's root."""

import io
import re
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI

import skillsentry
from skillsentry.report.terminal import report_view

EXAMPLE = "examples/changelog-writer"

console = Console(file=io.StringIO(), record=True, width=104)
console.print(report_view(skillsentry.audit(EXAMPLE)))
picture = console.export_svg(title=f"skillsentry audit {EXAMPLE}", theme=MONOKAI)
without_web_fonts = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.DOTALL)
Path("docs/images/finding.svg").write_text(without_web_fonts, encoding="utf-8")
