# Written by `python -m tests.api.stubs`.
from paddle.jit import set_code_level as set_code_level
from paddle.jit import set_verbosity as set_verbosity
