"""Deformable convolution."""

import itertools
import math
from typing import Any

import jax.numpy as jnp
import numpy as np

from .._core import dtypes
from .._core.dispatch import checks
from .._core.dispatch.op import Array, op
from .._core.tensor import Tensor
from ..nn import Layer, initializer
from ..nn.functional._pool_arguments import per_axis, spatial_shape


def _sample(pixels: Array, y: Array, x: Array) -> Array:
    """`[batch, groups, height, width, channels]` read bilinearly at `[batch, groups, ...]`, with zeros outside."""
    batch, groups, height, width, _ = pixels.shape
    image, group = jnp.ix_(*map(jnp.arange, (batch, groups, *[1] * (y.ndim - 2))))[:2]
    top, left, total = jnp.floor(y), jnp.floor(x), 0
    vertical, horizontal = ([(low, 1 - (at - low)), (low + 1, at - low)] for low, at in ((top, y), (left, x)))
    for (row, row_weight), (column, column_weight) in itertools.product(vertical, horizontal):
        inside = (row >= 0) & (row < height) & (column >= 0) & (column < width) & (y > -1) & (x > -1)
        row, column = (jnp.where(inside, each, 0).astype(dtypes.INT32) for each in (row, column))
        total += pixels[image, group, row, column] * jnp.where(inside, row_weight * column_weight, 0)[..., None]
    return total


@op
def deform_conv2d(
    x: Array,
    offset: Array,
    weight: Array,
    bias: Array | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    deformable_groups: int = 1,
    groups: int = 1,
    mask: Array | None = None,
    name: str | None = None,
) -> Array:
    """A convolution whose taps move by `offset`, a `(dy, dx)` per deformable group and tap, times `mask`."""
    name = "deform_conv2d"
    space = spatial_shape(name, x, 2)
    checks.same_dtype(name, x, offset, weight, bias, mask)
    batch, channels = x.shape[:2]
    if (
        weight.ndim != 4
        or weight.shape[1] * groups != channels
        or weight.shape[0] % groups
        or channels % deformable_groups
    ):
        raise ValueError(
            f"(InvalidArgument) {name}: weight {list(weight.shape)}, groups={groups} and "
            f"deformable_groups={deformable_groups} do not suit {channels} channels."
        )
    kernel, stride = weight.shape[2:], per_axis(name, "stride", stride, 2)
    padding, dilation = per_axis(name, "padding", padding, 2, least=0), per_axis(name, "dilation", dilation, 2)
    out = [
        (n + 2 * p - d * (k - 1) - 1) // s + 1 for n, k, s, p, d in zip(space, kernel, stride, padding, dilation)
    ]
    taps = math.prod(kernel)
    for argument, given, per_tap in (("offset", offset, 2), ("mask", mask, 1)):
        wanted = [batch, deformable_groups * taps * per_tap, *out]
        if given is not None and list(given.shape) != wanted:
            raise ValueError(f"(InvalidArgument) {name}: {argument} must be {wanted}, got {list(given.shape)}.")

    wide = jnp.promote_types(x.dtype, dtypes.FLOAT32)
    moves = offset.reshape(batch, deformable_groups, taps, 2, *out).astype(wide)
    tap_grid, out_grid = np.indices(kernel).reshape(2, taps, 1, 1), jnp.ix_(*map(jnp.arange, out))
    rows, columns = (
        moves[:, :, :, i] + (tap_grid[i] * dilation[i] + out_grid[i] * stride[i] - padding[i]).astype(wide)
        for i in range(2)
    )
    pixels = jnp.moveaxis(x.reshape(batch, deformable_groups, channels // deformable_groups, *space), 2, -1)
    samples = _sample(pixels, rows, columns)
    if mask is not None:
        samples *= mask.reshape(*rows.shape, 1)
    samples = jnp.moveaxis(samples, 1, -2).reshape(batch, taps, *out, groups, channels // groups).astype(x.dtype)
    filters = weight.reshape(groups, weight.shape[0] // groups, channels // groups, taps)
    result = jnp.einsum("nthwgc,goct->ngohw", samples, filters).reshape(batch, weight.shape[0], *out)
    return result if bias is None else result + bias[:, None, None]


class DeformConv2D(Layer):
    """Applies `deform_conv2d`; the offsets and mask are inputs, not parameters."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        deformable_groups: int = 1,
        groups: int = 1,
        weight_attr: Any = None,
        bias_attr: Any = None,
    ) -> None:
        super().__init__()
        if weight_attr is False:
            raise AssertionError("DeformConv2D: weight_attr must not be False.")
        if in_channels % groups:
            raise ValueError(f"DeformConv2D: groups={groups} must divide in_channels={in_channels}.")
        self._in_channels, self._out_channels = in_channels, out_channels
        self._kernel_size = list(per_axis("DeformConv2D", "kernel_size", kernel_size, 2))
        self._stride, self._padding, self._dilation = stride, padding, dilation
        self._deformable_groups, self._groups = deformable_groups, groups
        normal = initializer.Normal(0.0, math.sqrt(2 / (in_channels * math.prod(self._kernel_size))))
        shape = [out_channels, in_channels // groups, *self._kernel_size]
        self.weight = self.create_parameter(shape, weight_attr, default_initializer=normal)
        self.bias = self.create_parameter([out_channels], bias_attr, is_bias=True)

    def forward(self, x: Tensor, offset: Tensor, mask: Tensor | None = None) -> Tensor:
        steps = self._stride, self._padding, self._dilation
        return deform_conv2d(
            x, offset, self.weight, self.bias, *steps, self._deformable_groups, self._groups, mask
        )
