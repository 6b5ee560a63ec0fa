"""Runtime support for Python programs. Every process starts it, so most of it loads on demand."""
