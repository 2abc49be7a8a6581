# Written by `python -m tests.api.stubs`.
from paddle.hapi.callbacks import ProgressBar as ProgressBar
