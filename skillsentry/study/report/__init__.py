"""A study's report: one document, and its views."""
