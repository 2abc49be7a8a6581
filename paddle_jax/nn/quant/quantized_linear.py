"""Linear maps whose weights are stored in 8 or 4 bits, in the order of Paddle's kernels for sm80 and later."""

from __future__ import annotations

from typing import Any

import jax.numpy as jnp
import numpy as np

from ... import device
from ..._core import dtypes
from ..._core.dispatch.checks import floating_only
from ..._core.dispatch.op import Array, Scalar, op
from .functional import largest, round_away

__all__ = [
    "apply_per_channel_scale",
    "llm_int8_linear",
    "weight_dequantize",
    "weight_only_linear",
    "weight_quantize",
]

_BITS = {"weight_only_int8": 8, "weight_only_int4": 4, "llm.int8": 8}
_TILE = 64


def _get_arch_info() -> int:
    """The GPU's compute capability, such as 80; 0 without one."""
    major, minor = device.get_device_capability() if device.is_compiled_with_cuda() else (0, 0)
    return 10 * major + minor


def _bits(algo: str, group_size: int) -> int:
    if group_size not in (-1, 64, 128):
        raise AssertionError(f"group_size must be -1, 64 or 128, got {group_size}.")
    if algo not in _BITS:
        raise ValueError(f"(InvalidArgument) algo must be one of {', '.join(_BITS)}; got {algo!r}.")
    return _BITS[algo]


def _tile_order(bits: int) -> np.ndarray:
    """Which of 64 input channels each stored position holds: pairs are spread, then a word's evens come first."""
    per_word = 32 // bits
    spread = np.arange(_TILE).reshape(-1, per_word // 2, 4, 2).swapaxes(1, 2)
    return spread.reshape(-1, per_word // 2, 2).swapaxes(1, 2).ravel()


def _packed(integers: Array, bits: int) -> Array:
    """`[in, out]` integers as int8 of shape `[out * bits / 8, in]`."""
    rows, columns = integers.shape
    tiles = integers.T.reshape(columns // (16 // bits), 16 // bits, rows // _TILE, _TILE)[
        ..., _tile_order(bits)
    ].swapaxes(1, 2)
    unsigned = (tiles + (1 << (bits - 1))).astype(np.uint8).ravel()
    stored = unsigned if bits == 8 else unsigned[::2] | unsigned[1::2] << 4
    return stored.view(np.int8).reshape(columns * bits // 8, rows)


def _unpacked(stored: Array, bits: int) -> Array:
    rows, unsigned = stored.shape[1], stored.view(np.uint8)
    unsigned = unsigned if bits == 8 else jnp.stack([unsigned & 15, unsigned >> 4], -1)
    tiles = unsigned.reshape(-1, rows // _TILE, 16 // bits, _TILE).swapaxes(1, 2)[..., _tile_order(bits).argsort()]
    return tiles.reshape(-1, rows).T.astype(dtypes.INT32) - (1 << (bits - 1))


def _by_row(scale: Array, shape: tuple[int, ...], group_size: int) -> Array:
    rows, columns = shape
    wanted = (columns,) if group_size == -1 else (-(-rows // group_size), columns)
    if scale is None or scale.shape != wanted:
        shown = None if scale is None else list(scale.shape)
        raise ValueError(f"(InvalidArgument) The weight needs a scale of shape {list(wanted)}, got {shown}.")
    return (scale if group_size == -1 else jnp.repeat(scale, group_size, 0)[:rows]).astype(dtypes.FLOAT32)


def _check_stored(weight: Array, is_tiled: bool) -> None:
    if weight.dtype != np.int8 or weight.ndim != 2 or (is_tiled and weight.shape[1] % _TILE):
        raise ValueError(f"(InvalidArgument) {weight.dtype}{list(weight.shape)} is not from weight_quantize.")


def _restored(weight: Array, scale: Array, algo: str, group_size: int) -> Array:
    bits = _bits(algo, group_size)
    _check_stored(weight, algo != "llm.int8")
    integers = weight.T if algo == "llm.int8" else _unpacked(weight, bits)
    return integers.astype(dtypes.FLOAT32) * _by_row(scale, integers.shape, group_size)


def _check_input(x: Array, rows: int) -> None:
    floating_only("a quantized linear map", x)
    if x.shape[-1:] != (rows,):
        raise ValueError(f"(InvalidArgument) The weight takes {rows} features, got shape {list(x.shape)}.")


@op(differentiable=False)
def weight_quantize(
    x: Array, algo: str = "weight_only_int8", arch: int | None = None, group_size: int = -1
) -> tuple[Array, Array]:
    """The stored form of an `[in, out]` weight, and the step of each column, or of each group of its rows."""
    bits = _bits(algo, group_size)
    floating_only("weight_quantize", x)
    if x.ndim != 2 or x.shape[0] % _TILE or x.shape[1] % 16:
        raise ValueError(f"(InvalidArgument) The weight's shape must be [64 * m, 16 * n], got {list(x.shape)}.")
    exact, size = x.astype(dtypes.FLOAT32), x.shape[0] if group_size == -1 else group_size
    groups = jnp.pad(jnp.abs(exact), [(0, -x.shape[0] % size), (0, 0)]).reshape(
        -(-x.shape[0] // size), size, x.shape[1]
    )
    scale = (groups.max(1) / largest(bits)).astype(dtypes.FLOAT32 if algo == "llm.int8" else x.dtype)
    scale = scale[0] if group_size == -1 else scale
    step = _by_row(scale, x.shape, group_size)
    integers = jnp.clip(round_away(exact / jnp.where(step > 0, step, 1)), -largest(bits), largest(bits))
    return integers.T.astype(np.int8) if algo == "llm.int8" else _packed(
        integers.astype(dtypes.INT32), bits
    ), scale


@op(differentiable=False)
def weight_dequantize(
    x: Array, scale: Array, algo: str = "weight_only_int8", out_dtype: Any = "float16", group_size: int = -1
) -> Array:
    """The `[in, out]` weight again. As in Paddle it has the dtype of `scale`, whatever `out_dtype` says."""
    return _restored(x, scale, algo, group_size).astype(scale.dtype)


@op
def weight_only_linear(
    x: Array,
    weight: Array,
    bias: Array | None = None,
    weight_scale: Array | None = None,
    weight_dtype: str = "int8",
    arch: int | None = None,
    group_size: int = -1,
) -> Array:
    """`x @ weight + bias` in the dtype of `x`, for a weight from `weight_quantize`."""
    restored = _restored(weight, weight_scale, f"weight_only_{weight_dtype}", group_size)
    _check_input(x, len(restored))
    product = x @ restored.astype(x.dtype)
    return product if bias is None else product + bias.astype(x.dtype)


@op(differentiable=False)
def llm_int8_linear(
    x: Array, weight: Array, bias: Array | None = None, weight_scale: Array | None = None, threshold: Scalar = 6.0
) -> Array:
    """LLM.int8(): features that pass `threshold` in any row stay floats; the rest are rounded row by row."""
    _check_stored(weight, False)
    _check_input(x, weight.shape[1])
    rows = x.reshape(-1, x.shape[-1]).astype(dtypes.FLOAT32)
    outliers = jnp.where((jnp.abs(rows) > threshold).any(0), rows, 0)
    step = jnp.abs(rows - outliers).max(1, keepdims=True) / 127
    integers = round_away((rows - outliers) / jnp.where(step > 0, step, 1)).astype(np.int8)
    product = jnp.dot(integers, weight.T, preferred_element_type=dtypes.INT32).astype(dtypes.FLOAT32) * step
    product = (product + outliers @ weight.T.astype(dtypes.FLOAT32)) * _by_row(weight_scale, weight.T.shape, -1)
    return (product if bias is None else product + bias).astype(x.dtype).reshape(*x.shape[:-1], len(weight))


@op
def apply_per_channel_scale(x: Array, scales: Array) -> Array:
    """`x` times a scale for each feature."""
    return x * scales.astype(x.dtype)
