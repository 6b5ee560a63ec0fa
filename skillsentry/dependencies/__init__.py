"""What a skill would install: finding it, and fetching it as archives whose code never runs here."""
