# Written by `python -m tests.api.stubs`.
from paddle.static import Variable
from . import core as core
from paddle.framework import Block as Block
from paddle.static import Operation as Operation
from paddle.static import Program as Program
Value = Variable
