"""The only place that joins stages: their order, one test's loop, the search, the roles and replay."""
