"""Runs graphs as XLA programs."""
