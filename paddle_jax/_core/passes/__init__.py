"""Rewrites of a routine or a graph on its way to a back end."""
