"""The versioned report, and every format that is rendered from it."""
