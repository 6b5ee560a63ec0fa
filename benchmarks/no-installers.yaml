# The default policy without its list of trusted installers, to measure how much that list matters.
version: 1
installers: []
