# Read before every Makefile. With these flags make gives even a plain command to the shell, which notes its line.
.SHELLFLAGS := +e -c
