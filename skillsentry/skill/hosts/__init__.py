"""What agent hosts would start, load or allow because of a package."""
