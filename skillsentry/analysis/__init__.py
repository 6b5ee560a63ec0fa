"""Source facts: what a script may do, with which data, and behind which conditions."""
