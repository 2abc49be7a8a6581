"""Graphs in one op set, which is Paddle's PIR: their form, the passes over them, and their files."""
