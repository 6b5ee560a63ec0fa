"""Rewrites docs/report.schema.json from the report's models."""

import json
from pathlib import Path

from skillsentry.report.json_file import report_schema

target = Path(__file__).resolve().parents[1] / "docs/report.schema.json"
target.write_text(json.dumps(report_schema(), indent=2) + "\n", encoding="utf-8")
