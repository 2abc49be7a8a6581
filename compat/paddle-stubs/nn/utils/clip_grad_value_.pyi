# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.nn.utils import clip_grad_value_ as clip_grad_value_
paddle: Any
