# Written by `python -m tests.api.stubs`.
from paddle.static import Program as Program
from paddle.static import Variable as Variable
