"""Runtime support for Python programs. It is compiled at every start, so most of it loads on demand."""
