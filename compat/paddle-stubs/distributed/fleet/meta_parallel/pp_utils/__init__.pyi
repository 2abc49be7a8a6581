# Written by `python -m tests.api.stubs`.
from . import forward_backward_overlap_utils as forward_backward_overlap_utils
