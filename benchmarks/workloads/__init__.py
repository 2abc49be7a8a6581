"""The programs that `training.py` times, written once for each library."""
