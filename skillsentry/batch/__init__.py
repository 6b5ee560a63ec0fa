"""Audits a whole mirror of skills."""
