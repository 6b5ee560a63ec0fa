"""The four runs, and what sets them apart."""
