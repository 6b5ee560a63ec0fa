"""The sealed box: two back ends that start one monitor."""
