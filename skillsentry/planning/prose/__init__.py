"""Leads in a skill's sentences, and whether cited text asks for what it names."""
