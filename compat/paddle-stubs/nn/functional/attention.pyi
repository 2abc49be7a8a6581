# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def scaled_dot_product_attention(query: Tensor, key: Tensor, value: Tensor, attn_mask: Tensor | None = None, dropout_p: float = 0.0, is_causal: bool = False, training: bool = True, backend: str | None = None, scale: float | None = None, enable_gqa: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: '`softmax(scale * query @ key.T + attn_mask) @ value` for inputs of shape `[batch, length, heads, size]`.'
def sdp_kernel(enable_math: bool = False, enable_flash: bool = True, enable_mem_efficient: bool = True) -> Any: 'Paddle chooses among equivalent attention kernels with this. There is one here, so it changes nothing.'
def __getattr__(name: str) -> Any: ...
