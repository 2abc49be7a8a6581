"""Passes into the op set, and within it."""
