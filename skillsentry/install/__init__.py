"""Installs exactly what was audited, and tells whether it is still that."""
