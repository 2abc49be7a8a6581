"""Sampling images and volumes at computed positions."""

import functools
import itertools
import operator

import jax.numpy as jnp
import numpy as np

from ..._core import dtypes
from ..._core.dispatch.checks import floating_only, same_dtype
from ..._core.dispatch.op import Array, Ints, op
from ..._core.ir.tables import table
from ._numerics import like, widened

__all__ = ["affine_grid", "grid_sample"]


def _centres(count: int, align_corners: bool) -> np.ndarray:
    return np.linspace(-1, 1, count) * (1 if align_corners else (count - 1) / count)


@op
def affine_grid(theta: Array, out_shape: Ints, align_corners: bool = True, name: str | None = None) -> Array:
    """The grid for `grid_sample` that applies the `[N, 2, 3]` or `[N, 3, 4]` matrices `theta`."""
    floating_only("affine_grid", theta)
    sizes = out_shape[2:]
    if len(sizes) not in (2, 3) or theta.shape[1:] != (len(sizes), len(sizes) + 1):
        raise ValueError(
            f"(InvalidArgument) affine_grid: theta {list(theta.shape)} does not fit out_shape {list(out_shape)}."
        )
    lines = [table(_centres, (n,), theta.dtype, n, bool(align_corners)) for n in sizes]
    points = jnp.stack([*jnp.meshgrid(*lines, indexing="ij")[::-1], jnp.ones(sizes, theta.dtype)], -1)
    return jnp.moveaxis(jnp.tensordot(theta, points, (2, -1)), 1, -1)


def _pixel_position(coordinate: Array, size: int, padding_mode: str, align_corners: bool) -> Array:
    low, span = (0, size - 1) if align_corners else (-0.5, size)
    position = (coordinate + 1) * (span / 2) + low
    if padding_mode == "zeros":
        return position
    if padding_mode == "reflection" and span:
        phase = (position - low) % (2 * span)
        position = low + jnp.where(phase > span, 2 * span - phase, phase)
    return jnp.where(position <= 0, 0, jnp.where(position >= size - 1, size - 1, position))


def _neighbours(position: Array, mode: str) -> list[tuple[Array, Array]]:
    """The pixels to read along one axis, and their weights."""
    if mode == "nearest":
        return [(jnp.round(position), jnp.ones_like(position))]
    below = jnp.floor(position)
    return [(below, 1 - (position - below)), (below + 1, position - below)]


@op
def grid_sample(
    x: Array,
    grid: Array,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = True,
    name: str | None = None,
) -> Array:
    """Read `x` at the `(x, y)` or `(x, y, z)` points of `grid`, on which the image spans -1 to 1.

    Unlike in `interpolate`, `align_corners` is on by default.

    Args:
        x: `[N, C, H, W]` or `[N, C, D, H, W]`.
        grid: `[N, h, w, 2]` or `[N, d, h, w, 3]`, width first. Its sizes are the result's.
        mode: "bilinear" or "nearest".
        padding_mode: What lies outside: "zeros", "border" or "reflection".
        align_corners: -1 and 1 are the centres of the corner pixels, not their outer edges.
        out: A tensor to write the result to.

    Example:
        >>> x, top_right = paddle.to_tensor([[[[1.0, 2.0], [3.0, 4.0]]]]), paddle.to_tensor([[[[1.0, -1.0]]]])
        >>> paddle.nn.functional.grid_sample(x, top_right).tolist()
        [[[[2.0]]]]
    """
    floating_only("grid_sample", x)
    same_dtype("grid_sample", x, grid)
    if mode not in ("bilinear", "nearest") or padding_mode not in ("zeros", "border", "reflection"):
        raise ValueError(
            'grid_sample: mode must be "bilinear" or "nearest", and padding_mode "zeros", "border" or '
            f'"reflection"; got {mode!r} and {padding_mode!r}.'
        )
    sizes = x.shape[2:]
    if (
        len(sizes) not in (2, 3)
        or grid.ndim != x.ndim
        or grid.shape[-1] != len(sizes)
        or grid.shape[0] != x.shape[0]
    ):
        raise ValueError(f"(InvalidArgument) grid_sample: grid {list(grid.shape)} does not fit x {list(x.shape)}.")
    # With the channels last, each point reads one contiguous row.
    rows = jnp.moveaxis(widened(x), 1, -1).reshape(-1, x.shape[1])
    positions = [
        _pixel_position(widened(grid)[..., -1 - axis], size, padding_mode, align_corners)
        for axis, size in enumerate(sizes)
    ]
    terms = []
    for corner in itertools.product(*(_neighbours(position, mode) for position in positions)):
        row = jnp.arange(x.shape[0], dtype=dtypes.INT32).reshape(-1, *[1] * len(sizes))
        share, inside = jnp.ones((), rows.dtype), jnp.array(True)
        for size, (pixel, weight) in zip(sizes, corner):
            row = row * size + jnp.clip(pixel, 0, size - 1).astype(dtypes.INT32)
            share, inside = share * weight, inside & (pixel >= 0) & (pixel < size)
        terms.append(jnp.where(inside[..., None], jnp.take(rows, row, 0, mode="clip") * share[..., None], 0))
    return like(jnp.moveaxis(functools.reduce(operator.add, terms), -1, 1), x)
