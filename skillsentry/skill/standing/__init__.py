"""Decides who is told to do what each piece of text or code says."""
