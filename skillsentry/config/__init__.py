"""Settings, the reading of text and YAML files, and the bundled data."""
