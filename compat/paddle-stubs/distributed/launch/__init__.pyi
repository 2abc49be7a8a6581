# Written by `python -m tests.api.stubs`.
from . import main as main
from paddle.distributed import launch as launch
