# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import format as format
from . import functional_layers as functional_layers
from . import lsq as lsq
from . import qat as qat
from . import quant_layers as quant_layers
from . import quantized_linear as quantized_linear
from paddle_jax.nn.quant.functional_layers import FloatFunctionalLayer as FloatFunctionalLayer
from paddle_jax.nn.quant._fake import MovingAverageAbsMaxScale as _QuantStub
QuantStub = _QuantStub
from paddle_jax.nn.quant.qat import Stub as Stub
add: Any
def apply_per_channel_scale(x: Any, scales: Any, *, out: Any = None) -> Any: '`x` times a scale for each feature.'
concat: Any
divide: Any
flatten: Any
def llm_int8_linear(x: Any, weight: Any, bias: Any = None, weight_scale: Any = None, threshold: Any = 6.0, *, out: Any = None) -> Any: 'LLM.int8(): features that pass `threshold` in any row stay floats; the rest are rounded row by row.'
matmul: Any
multiply: Any
reshape: Any
subtract: Any
transpose: Any
def weight_dequantize(x: Any, scale: Any, algo: Any = 'weight_only_int8', out_dtype: Any = 'float16', group_size: Any = -1, *, out: Any = None) -> Any: 'The `[in, out]` weight again. As in Paddle it has the dtype of `scale`, whatever `out_dtype` says.'
def weight_only_linear(x: Any, weight: Any, bias: Any = None, weight_scale: Any = None, weight_dtype: Any = 'int8', arch: Any = None, group_size: Any = -1, *, out: Any = None) -> Any: '`x @ weight + bias` in the dtype of `x`, for a weight from `weight_quantize`.'
def weight_quantize(x: Any, algo: Any = 'weight_only_int8', arch: Any = None, group_size: Any = -1, *, out: Any = None) -> Any: 'The stored form of an `[in, out]` weight, and the step of each column, or of each group of its rows.'
def __getattr__(name: str) -> Any: ...
