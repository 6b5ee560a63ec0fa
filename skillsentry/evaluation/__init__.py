"""Scores verdicts against labels."""
