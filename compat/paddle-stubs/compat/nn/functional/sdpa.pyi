# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from paddle.compat.nn.functional import scaled_dot_product_attention as scaled_dot_product_attention
F = functional
