# Written by `python -m tests.api.stubs`.
from paddle.base import core as core
from paddle.autograd import saved_tensors_hooks as saved_tensors_hooks
