"""What library calls and shell commands do, as the interpreter plays them."""
