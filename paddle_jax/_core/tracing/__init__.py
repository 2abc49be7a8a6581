"""Watches a run of Python, so that it can be repeated without it."""
