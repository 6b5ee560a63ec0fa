"""A person's acceptance of unresolved items. It is applied to a finished report, and changes no audit."""
