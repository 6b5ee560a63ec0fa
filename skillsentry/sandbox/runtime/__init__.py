"""The programs inside the box."""
