"""Rules for quantised models. As in Paddle's plain kernels, the integers are held in floats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import ops
from ..._core.tensor import Tensor
from ...nn.quant import functional as Q
from ...nn.quant import quantized_linear
from ._rules import Call, UnsupportedError, call, composite, direct, rewrite, runtime_op

_OBSERVED = "X InScale InAccum InState ; -moving_rate"


def _along(scale: Tensor, x: Tensor, axis: int) -> Tensor:
    return ops.reshape(scale, [] if axis < 0 else [-1] + [1] * (x.ndim - axis - 1))


@runtime_op
def _quantized(x: Tensor, scale: Tensor, top: int, axis: int, round_type: int) -> Tensor:
    """Type 0 rounds halves to even and reaches `-top - 1`; type 1 clips first, and rounds them away from zero."""
    scale = ops.cast(_along(scale, x, axis), x.dtype)
    factor = top * (1 / ops.where(scale <= 1e-30, scale + 1e-6, scale))
    if round_type == 0:
        return ops.clip(ops.round(factor * x), -top - 1, top)
    exact = factor * ops.minimum(ops.maximum(x, -scale), scale)
    return ops.trunc(exact) + ops.trunc(2 * (exact - ops.trunc(exact)))


@runtime_op
def _dequantized(x: Tensor, scale: Tensor, top: float, axis: int) -> Tensor:
    return ops.cast(x, scale.dtype) * _along(scale, x, axis) / top


@runtime_op
def _on_grid(x: Tensor, scale: Tensor, bits: int, axis: int, round_type: int) -> Tensor:
    """The gradient passes unchanged."""
    if round_type:
        return Q.fake_quantize(x, scale, bits, axis)
    top = Q.largest(bits)
    return _dequantized(_quantized(x, scale, top, axis, 0), scale, top, axis).detach() + (x - x.detach())


def _frozen(is_test: bool) -> None:
    if not is_test:
        raise UnsupportedError("is_test=False, which updates its scale")


def _top(bit_length: int, qmax: int | None, x: Any, scale: Any) -> int:
    if scale.ndim > 1 or (qmax or 0) in (448, 57344) or x._kind.name.startswith("float8"):
        raise UnsupportedError("float8, or scales for groups")
    return qmax or Q.largest(bit_length)


_LINEAR = "X Scale ZeroPoint InAccum InState ; -moving_rate -qmin"


@rewrite("quantize_linear", f"{_LINEAR} -> Y")
def _quantize_linear(
    x: Any, scale: Any, *unused: Any, quant_axis: int = 0, bit_length: int = 8, qmax: int | None = None,
    round_type: int = 0, is_test: bool = True, only_observer: bool = False,
) -> Call:  # fmt: skip
    _frozen(is_test)
    if only_observer:
        return call(ops.assign, x)
    return call(_quantized, x, scale, _top(bit_length, qmax, x, scale), quant_axis, round_type)


@rewrite("dequantize_linear", f"{_LINEAR} -round_type -> Y")
def _dequantize_linear(
    x: Any, scale: Any, *unused: Any, quant_axis: int = 0, bit_length: int = 8, qmax: int | None = None,
    only_observer: bool = False,
) -> Call:  # fmt: skip
    if only_observer:
        return call(ops.cast, x, scale._kind.name)
    return call(_dequantized, x, scale, _top(bit_length, qmax, x, scale), quant_axis)


@rewrite("fake_quantize_moving_average_abs_max", _OBSERVED)
@rewrite("fake_quantize_range_abs_max", "X InScale Iter ; -window_size")
def _quantize_observed(
    x: Any, scale: Any, *state: Any, bit_length: int = 8, round_type: int = 1, is_test: bool = False
) -> Call:
    _frozen(is_test)
    return call(_quantized, x, scale, Q.largest(bit_length), -1, round_type)


@rewrite("fake_quantize_dequantize_moving_average_abs_max", _OBSERVED)
def _round_observed(
    x: Any, scale: Any, *state: Any, bit_length: int = 8, round_type: int = 1, is_test: bool = False
) -> Call:
    _frozen(is_test)
    return call(_on_grid, x, scale, bit_length, -1, round_type)


@rewrite("moving_average_abs_max_scale", "X InAccum InState ; -moving_rate")
def _observer(x: Any, *state: Any, is_test: bool = False) -> Call:
    _frozen(is_test)
    return call(ops.assign, x)


@composite("fake_quantize_abs_max fake_channel_wise_quantize_abs_max", "X -> Out OutScale")
def _quantize_by_range(
    x: Tensor, *, bit_length: int = 8, round_type: int = 1, quant_axis: int = -1
) -> Sequence[Tensor]:
    scale = Q.abs_max(x, None if quant_axis < 0 else quant_axis)
    return _quantized(x, scale, Q.largest(bit_length), quant_axis, round_type), scale


_BY_RANGE = "fake_quantize_dequantize_abs_max fake_channel_wise_quantize_dequantize_abs_max"


# Paddle 2 leaves the scale in a weight that nothing reads.
@composite(f"/ {_BY_RANGE}", "X")
@composite(f"{_BY_RANGE} /", "X -> Out OutScale")
def _round_by_range(
    x: Tensor, *, bit_length: int = 8, round_type: int = 1, quant_axis: int = -1
) -> Sequence[Tensor]:
    scale = Q.abs_max(x, None if quant_axis < 0 else quant_axis)
    return _on_grid(x, scale, bit_length, quant_axis, round_type), scale


@rewrite("fake_dequantize_max_abs dequantize_abs_max", "X Scale")
def _dequantize(x: Any, scale: Any, *, max_range: float) -> Call:
    return call(_dequantized, x, scale, max_range, -1)


@composite("fake_channel_wise_dequantize_max_abs", "X Scales*")
def _dequantize_channels(
    x: Tensor,
    scales: list[Tensor],
    *,
    quant_bits: Sequence[int] = (8,),
    quant_axis: int = 0,
    x_num_col_dims: int = 1,
) -> Tensor:
    """With two scales, `x` is a layer's result: the first is for its channels, and the second was its input's."""
    for scale, bits, axis in zip(scales, quant_bits, (quant_axis,) if len(scales) == 1 else (x_num_col_dims, -1)):
        x = _dequantized(x, scale, Q.largest(bits), axis)
    return x


direct(
    "weight_only_linear",
    "x weight bias weight_scale ; weight_dtype arch group_size -> out",
    quantized_linear.weight_only_linear,
)
direct("llm_int8_linear", "x weight bias weight_scale ; threshold -> out", quantized_linear.llm_int8_linear)


@rewrite("weight_dequantize /", "X Scale")
def _weight_dequantize(x: Any, scale: Any, *, algo: str, group_size: int = -1, result_dtype: str) -> Call:
    return call(quantized_linear.weight_dequantize, x, scale, algo, result_dtype, group_size)
