"""The program that runs inside the box, out of the subject's reach.

It is copied into the box, so it imports only the standard library and its own modules, by relative name.
"""
