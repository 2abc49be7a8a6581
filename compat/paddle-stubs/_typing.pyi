# Written by `python -m tests.api.stubs`.
