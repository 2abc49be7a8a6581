# Written by `python -m tests.api.stubs`.
from paddle import CustomPlace as CustomPlace
from paddle.cuda import Event as Event
from paddle.cuda import Stream as Stream
