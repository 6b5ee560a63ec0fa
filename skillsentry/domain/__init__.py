"""Frozen types and the roles' protocols. Imports nothing else of ours."""
