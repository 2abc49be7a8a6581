# Written by `python -m tests.api.stubs`.
from paddle.audio import info as info
from paddle.audio import load as load
from paddle.audio import save as save
