# Written by `python -m tests.api.stubs`.
from paddle import batch as batch
