"""Convolution and its transpose over one to three spatial axes.

On the CPU the output and each gradient is a primitive of ours. NumPy has a rule for it, and XLA gets a twin in
the form that `conv_choice.py` finds for its sizes.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax
from jax.extend.core import Primitive
from jax.interpreters import ad, batching, mlir

from .._core.base import traits
from .._core.ir.dim import Dim
from .._core.ir.outline import is_padded
from .._core.ir.routine import TWINS, rewritable
from .._core.ir.value import Shape
from . import conv_forms as forms
from . import taps
from .conv_choice import choose
from .conv_forms import Problem


class Geometry(NamedTuple):
    """What a convolution shares with its gradients, apart from the shapes."""

    strides: tuple[int, ...]
    padding: tuple[tuple[int, int], ...]
    dilation: tuple[int, ...]
    groups: int
    channels_last: bool

    @classmethod
    def of(
        cls,
        strides: Sequence[int],
        padding: Sequence[Any],
        dilation: Sequence[int],
        groups: int,
        channels_last: bool,
    ) -> "Geometry":
        return cls(
            tuple(strides), tuple((low, high) for low, high in padding), tuple(dilation), groups, channels_last
        )

    def window(self, image: Shape, weight: Shape) -> taps.Window:
        sizes = _split_shape(image, self.channels_last)[0]
        axes = zip(sizes, weight[2:], self.strides, self.dilation, *zip(*self.padding), strict=True)
        return tuple(taps.Span(*axis) for axis in axes)

    def image(self, batch: int, channels: int, sizes: Sequence[int]) -> Shape:
        return (batch, *sizes, channels) if self.channels_last else (batch, channels, *sizes)


def conv(
    x: Array,
    weight: Array,
    *,
    strides: Sequence[int],
    padding: Sequence[tuple[int, int]],
    dilation: Sequence[int],
    groups: int,
    channels_last: bool,
    platform: str,
) -> Array:
    """Cross-correlate `x` with `weight`, which is `[out, in / groups, *kernel]`.

    `padding` gives the zeros before and after each spatial axis.
    """
    sizes, inputs = _split_shape(x.shape, channels_last)
    geometry = Geometry.of(strides, padding, dilation, groups, channels_last)
    steps = taps.steps(geometry.window(x.shape, weight.shape))
    if _is_tuned(x, weight, platform, inputs == weight.shape[1] * groups, groups, steps):
        return _bind(_output_p, x, weight, geometry, geometry.image(x.shape[0], weight.shape[0], steps))
    if is_padded(*sizes) and max(strides) > 1:  # JAX takes no symbol in the padding of a gradient
        x, padding = _cut_to_windows(x, weight, geometry, steps)
    numbers = forms.dimension_numbers(len(sizes), channels_last)
    return lax.conv_general_dilated(x, weight, strides, padding, None, dilation, numbers, groups)


def _cut_to_windows(x: Array, weight: Array, geometry: Geometry, steps: Sequence[int]) -> tuple[Array, list[Any]]:
    """`x` with its padding written out, and ending where the last window does; and no padding."""
    sizes = _split_shape(x.shape, geometry.channels_last)[0]
    axes = zip(sizes, steps, geometry.strides, geometry.dilation, weight.shape[2:], geometry.padding)
    edges = [(low, (n - 1) * s + d * (k - 1) + 1 - low - size, 0) for size, n, s, d, k, (low, _) in axes]
    whole = (0, 0, 0)
    config = [whole, *edges, whole] if geometry.channels_last else [whole, whole, *edges]
    return lax.pad(x, np.zeros((), x.dtype), config), [(0, 0)] * len(edges)


def conv_transpose(
    x: Array,
    weight: Array,
    *,
    strides: Sequence[int],
    padding: Sequence[tuple[int, int]],
    dilation: Sequence[int],
    groups: int,
    channels_last: bool,
    platform: str,
    output_padding: Sequence[int] | None = None,
) -> Array:
    """The gradient of `conv` with respect to its input. `weight` is `[in, out / groups, *kernel]`.

    `padding` crops each side of the result, and `output_padding` extends the far side.
    """
    steps, inputs = _split_shape(x.shape, channels_last)
    crops = [(low, high - extra) for (low, high), extra in zip(padding, output_padding or [0] * len(steps))]
    reaches = [spacing * (kernel - 1) for spacing, kernel in zip(dilation, weight.shape[2:])]
    sizes = [(n - 1) * s + reach + 1 - sum(crop) for n, s, reach, crop in zip(steps, strides, reaches, crops)]
    if _is_tuned(x, weight, platform, inputs == weight.shape[0], groups, sizes):
        geometry = Geometry.of(strides, crops, dilation, groups, channels_last)
        shape = geometry.image(x.shape[0], weight.shape[1] * groups, sizes)
        return _bind(_input_gradient_p, x, weight, geometry, shape)
    edges = [(reach - low, reach - high) for reach, (low, high) in zip(reaches, crops)]
    numbers = forms.dimension_numbers(len(steps), channels_last)
    mirrored = forms.mirror_weight(weight, groups)
    return lax.conv_general_dilated(x, mirrored, (1,) * len(steps), edges, strides, dilation, numbers, groups)


def _split_shape(shape: Shape, channels_last: bool) -> tuple[Shape, int]:
    return (shape[1:-1], shape[-1]) if channels_last else (shape[2:], shape[1])


def _is_tuned(
    x: Array, weight: Array, platform: str, channels_match: bool, groups: int, result_sizes: Sequence[int]
) -> bool:
    """Whether our primitives apply. Empty and ill-formed convolutions are left to XLA, which explains them."""
    sizes = (*x.shape, *weight.shape, *result_sizes)
    return (
        traits.of(platform).tuned_forms
        and channels_match
        and weight.shape[0] % groups == 0
        and x.dtype == weight.dtype
        and jnp.issubdtype(x.dtype, jnp.floating)
        and all(isinstance(size, int | np.integer | Dim) and size > 0 for size in sizes)
    )


@rewritable("conv")
def _bind(primitive: Primitive, first: Any, second: Any, geometry: Geometry, shape: Shape) -> Array:
    meshes = [jax.typeof(each).sharding.mesh for each in (first, second)]
    if any(mesh.manual_axes or mesh.explicit_axes for mesh in meshes):  # JAX's own steps know how to type those
        return TWINS[primitive](first, second, geometry=geometry, shape=shape)  # type: ignore[no-any-return]
    return primitive.bind(first, second, geometry=geometry, shape=shape)  # type: ignore[no-any-return]


class _Twin:
    """A convolution channels-last, in single precision or better, without taps that see only padding."""

    def __init__(self, geometry: Geometry, image: Shape, weight: Shape, dtype: Any) -> None:
        window, self._channels_last = geometry.window(image, weight), geometry.channels_last
        self._dtype, self._wide = dtype, jnp.promote_types(dtype, jnp.float32)
        live = [span.live_taps() for span in window]
        self._dropped = [(kept.start, span.kernel - kept.stop) for kept, span in zip(live, window)]
        self._live = (..., *(slice(kept.start, kept.stop) for kept in live))
        window = tuple(span.keeping(kept) for span, kept in zip(window, live))
        self.form = functools.partial(
            choose, Problem(window, weight[1] * geometry.groups, weight[0], geometry.groups)
        )

    def image(self, x: Array) -> Array:
        return (x if self._channels_last else jnp.moveaxis(x, 1, -1)).astype(self._wide)

    def weight(self, weight: Array) -> Array:
        return weight[self._live].astype(self._wide)

    def restored_image(self, x: Array) -> Array:
        x = x.astype(self._dtype)
        return x if self._channels_last else jnp.moveaxis(x, -1, 1)

    def restored_weight(self, weight: Array) -> Array:
        weight = weight.astype(self._dtype)
        return jnp.pad(weight, [(0, 0), (0, 0), *self._dropped]) if any(map(any, self._dropped)) else weight


def _output(x: Array, weight: Array, *, geometry: Geometry, shape: Shape) -> Array:
    twin = _Twin(geometry, x.shape, weight.shape, x.dtype)
    x = twin.image(x)
    return twin.restored_image(twin.form(x, "output").output(x, twin.weight(weight)))


def _input_gradient(y: Array, weight: Array, *, geometry: Geometry, shape: Shape) -> Array:
    twin = _Twin(geometry, shape, weight.shape, y.dtype)
    y = twin.image(y)
    return twin.restored_image(twin.form(y, "input_gradient").input_gradient(y, twin.weight(weight)))


def _weight_gradient(x: Array, y: Array, *, geometry: Geometry, shape: Shape) -> Array:
    twin = _Twin(geometry, x.shape, shape, x.dtype)
    x = twin.image(x)
    return twin.restored_weight(twin.form(x, "weight_gradient").weight_gradient(x, twin.image(y)))


def _define(name: str, twin: Callable[..., Array]) -> Primitive:
    """A bilinear primitive whose result has the `shape` that it is given."""
    primitive = Primitive(name)
    TWINS[primitive] = twin
    primitive.def_impl(jax.jit(twin, static_argnames=("geometry", "shape")))
    primitive.def_abstract_eval(lambda first, _, *, geometry, shape: jax.core.ShapedArray(shape, first.dtype))
    mlir.register_lowering(primitive, mlir.lower_fun(twin, multiple_results=False))

    def batched(operands: Sequence[Array], axes: Sequence[int | None], **params: Any) -> tuple[Array, int]:
        return jax.vmap(functools.partial(twin, **params), tuple(axes))(*operands), 0

    def jvp(primals: Sequence[Array], tangents: Sequence[Any], **params: Any) -> tuple[Array, Array]:
        pairs = (tangents[0], primals[1]), (primals[0], tangents[1])
        terms = [
            primitive.bind(*pair, **params) for pair, each in zip(pairs, tangents) if type(each) is not ad.Zero
        ]
        return primitive.bind(*primals, **params), functools.reduce(lax.add, terms)

    batching.primitive_batchers[primitive], ad.primitive_jvps[primitive] = batched, jvp
    return primitive


_output_p = _define("convolve", _output)
_input_gradient_p = _define("convolve_input_gradient", _input_gradient)
_weight_gradient_p = _define("convolve_weight_gradient", _weight_gradient)


def _define_transpose(primitive: Primitive, roles: str) -> None:
    """The gradients of each of the three are the other two. `roles` names its operands, then its result."""
    makers = {"y": (_output_p, "xw"), "x": (_input_gradient_p, "yw"), "w": (_weight_gradient_p, "xy")}

    def transpose(cotangent: Any, *operands: Any, geometry: Geometry, shape: Shape) -> list[Array | None]:
        known, gradients = dict(zip(roles, (*operands, cotangent))), list[Array | None]((None, None))
        for position, operand in enumerate(operands):
            if ad.is_undefined_primal(operand) and type(cotangent) is not ad.Zero:
                maker, needed = makers[roles[position]]
                gradients[position] = maker.bind(
                    *map(known.get, needed), geometry=geometry, shape=operand.aval.shape
                )
        return gradients

    ad.primitive_transposes[primitive] = transpose


_define_transpose(_output_p, "xwy")
_define_transpose(_input_gradient_p, "ywx")
_define_transpose(_weight_gradient_p, "xyw")
