# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
Array: Any
Scalar: Any
def abs_max(x: Any, axis: Any = None, *, out: Any = None) -> Any: 'The largest magnitude, in shape `[1]`; or that for each index of `axis`.'
from paddle_jax._core.checks import axis_index as axis_index
def dequantize_linear(x: Any, scale: Any, zero_point: Any, bits: Any = 8, axis: Any = -1, *, out: Any = None) -> Any: 'What the result of `quantize_linear` stands for.'
def fake_quantize(x: Any, scale: Any, bits: Any = 8, axis: Any = -1, *, out: Any = None) -> Any: '`x` clipped to the scale and rounded to its grid, halves away from zero. The gradient passes unchanged.'
from paddle_jax._core.checks import floating_only as floating_only
from paddle_jax.nn.quant.functional import largest as largest
def learned_step_quantize(x: Any, step: Any, offset: Any, low: Any, high: Any, axis: Any, *, out: Any = None) -> Any: 'LSQ+: `x` on the grid `offset + step * k`, `low <= k <= high`, with gradients for the grid as well.'
def moving_average(value: Any, total: Any, count: Any, rate: Any, *, out: Any = None) -> Any: 'The new average, total and count.'
from paddle_jax._core.op import op as op
def quantize_linear(x: Any, scale: Any, zero_point: Any, bits: Any = 8, axis: Any = -1, *, out: Any = None) -> Any: 'The integers, or float8 values, for `x`, in its own dtype. Halves round to even.'
from paddle_jax.nn.quant.functional import round_away as round_away
from paddle_jax.ops._numerics import widened as widened
def __getattr__(name: str) -> Any: ...
