"""The pooling functions, their primitives and their derivatives."""

import operator
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.interpreters import ad
from jax.typing import ArrayLike

from pallas_kernels import _pool_twins as twins
from pallas_kernels import _pool_windows as xla
from pallas_kernels._dispatch import MOST_ELEMENTS, define
from pallas_kernels._geometry import Axis, Windows

Sizes = int | Sequence[int]
Padding = int | Sequence[int | Sequence[int]]


def max_pool(
    x: ArrayLike,
    kernel: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    *,
    ceil_mode: bool = False,
    channels_last: bool = False,
    return_indices: bool = False,
) -> Any:
    """The largest element of each window; with `return_indices`, the pair of it and its flat position.

    `stride` defaults to `kernel`. `ceil_mode` rounds the number of windows up, and keeps a last window that
    misses the input. The first of equal elements takes the index and the whole gradient. A window with nothing
    above the lowest finite value gives that value and index -1. NaN spreads to the result, unless indices are
    asked for: then it is skipped.
    """
    x = _checked("max_pool", x)
    windows = _sliding("max_pool", x, kernel, stride, padding, ceil_mode, channels_last)
    return _largest(x, windows, return_indices)


def avg_pool(
    x: ArrayLike,
    kernel: Sizes,
    stride: Sizes | None = None,
    padding: Padding = 0,
    *,
    ceil_mode: bool = False,
    channels_last: bool = False,
    exclusive: bool = True,
) -> jax.Array:
    """The mean of each window, summed in float32 or wider.

    The divisor is the extent of the window within the input if `exclusive`, else within the padded input. A
    window that only borders on that range therefore gives NaN, and one farther out gives zero.
    """
    x = _checked("avg_pool", x)
    windows = _sliding("avg_pool", x, kernel, stride, padding, ceil_mode, channels_last)
    return avg_pool_p.bind(x, windows=windows, exclusive=bool(exclusive))


def adaptive_max_pool(
    x: ArrayLike,
    output_size: int | Sequence[int | None],
    *,
    channels_last: bool = False,
    return_indices: bool = False,
) -> Any:
    """`max_pool` over the windows `[floor(i * n / m), ceil((i + 1) * n / m))`. A size of None keeps `n`."""
    x = _checked("adaptive_max_pool", x)
    return _largest(x, _spread("adaptive_max_pool", x, output_size, channels_last), return_indices)


def adaptive_avg_pool(
    x: ArrayLike, output_size: int | Sequence[int | None], *, channels_last: bool = False
) -> jax.Array:
    """The mean over the windows `[floor(i * n / m), ceil((i + 1) * n / m))`. A size of None keeps `n`."""
    x = _checked("adaptive_avg_pool", x)
    windows = _spread("adaptive_avg_pool", x, output_size, channels_last)
    return avg_pool_p.bind(x, windows=windows, exclusive=True)


def _largest(x: jax.Array, windows: Windows, return_indices: bool) -> Any:
    results = max_pool_p.bind(x, windows=windows, with_indices=bool(return_indices), with_taps=False)
    return tuple(results) if return_indices else results[0]


def _checked(op: str, x: ArrayLike) -> jax.Array:
    x = jnp.asarray(x)
    if not 3 <= x.ndim <= 5:
        raise ValueError(f"{op}: x must have a batch, a channel and 1 to 3 spatial axes, got shape {x.shape}")
    if not jnp.issubdtype(x.dtype, jnp.floating):
        raise TypeError(f"{op}: x must be floating point, got {x.dtype}")
    return x


def _space(x: jax.Array, channels_last: bool) -> tuple[int, ...]:
    return x.shape[1:-1] if channels_last else x.shape[2:]


def _repeated(op: str, name: str, value: Any, times: int) -> list[Any]:
    values = list(value) if isinstance(value, Sequence) or np.ndim(value) else [value] * times
    if len(values) != times:
        raise ValueError(f"{op}: {name} must be one integer or {times} of them, got {value}")
    return values


def _integers(op: str, name: str, value: Any, times: int, least: int) -> list[int]:
    try:
        items = _repeated(op, name, value, times)
        values = [item if hasattr(item, "dimension_as_value") else operator.index(item) for item in items]
    except TypeError:
        raise TypeError(f"{op}: {name} must hold integers, got {value!r}") from None
    if min(values) < least:
        raise ValueError(f"{op}: {name} must be at least {least}, got {value}")
    return values


def _sliding(
    op: str,
    x: jax.Array,
    kernel: Sizes,
    stride: Sizes | None,
    padding: Padding,
    ceil_mode: bool,
    channels_last: bool,
) -> Windows:
    space = _space(x, channels_last)
    kernel = _integers(op, "kernel", kernel, len(space), least=1)
    stride = kernel if stride is None else _integers(op, "stride", stride, len(space), least=1)
    pads = [_integers(op, "padding", pad, 2, least=0) for pad in _repeated(op, "padding", padding, len(space))]
    axes = tuple(
        Axis.sliding(size, taps, step, before, after, ceil_mode)
        for size, taps, step, (before, after) in zip(space, kernel, stride, pads)
    )
    if any(axis.count < 1 for axis in axes):
        raise ValueError(f"{op}: kernel {kernel} does not fit the spatial shape {space} with padding {pads}")
    return Windows(axes, bool(channels_last))


def _spread(op: str, x: jax.Array, output_size: Any, channels_last: bool) -> Windows:
    space = _space(x, channels_last)
    if 0 in space:
        raise ValueError(f"{op}: the spatial axes of x must not be empty, got shape {x.shape}")
    wanted = _repeated(op, "output_size", output_size, len(space))
    wanted = [size if count is None else count for size, count in zip(space, wanted)]
    counts = _integers(op, "output_size", wanted, len(space), least=1)
    return Windows(tuple(map(Axis.spread, space, counts)), bool(channels_last))


def _pooled(x: Any, *_: Any, windows: Windows, **__: Any) -> Any:
    return x.update(shape=windows.pooled_shape(x.shape), weak_type=False)


def _unpooled(y: Any, *_: Any, windows: Windows, **__: Any) -> Any:
    return y.update(shape=windows.input_shape(y.shape), weak_type=False)


def _max_results(x: Any, *, windows: Windows, with_indices: bool, with_taps: bool) -> list[Any]:
    y = _pooled(x, windows=windows)
    dtypes = [np.dtype(np.int32)] * with_indices + [windows.tap_dtype] * with_taps
    return [y, *(y.update(dtype=dtype) for dtype in dtypes)]


def _declines(*_: Any, windows: Windows, **__: Any) -> str:
    reaches = [(a.count + 1) * a.size if a.adaptive else a.before + a.stop(a.count) for a in windows.axes]
    return "the windows reach too far for 32-bit indices" if max(windows.taps, *reaches) > MOST_ELEMENTS else ""


def _define(name: str, twin: Any, windowed: Any, kernel: str, result: Any, **options: Any) -> Any:
    def fallback(*operands: Any, windows: Windows, **params: Any) -> Any:
        return (windowed if xla.can_express(windows) else twin)(*operands, windows=windows, **params)

    return define(name, twin=twin, fallback=fallback, kernel=kernel, result=result, declines=_declines, **options)


# Results: the maxima, then their flat indices and their winning taps, each only if asked for.
max_pool_p = _define(
    "max_pool", twins.max_pool, xla.max_pool, "pool.max_pool", _max_results, multiple_results=True
)
# Given the winning taps, max pooling is linear: `take` reads them and `put`, its transpose, adds into them.
take_p = _define("max_pool_take", twins.take, twins.take, "pool.take", _pooled)
put_p = _define("max_pool_put", twins.put, twins.put_by_scatter, "unpool.put", _unpooled)
avg_pool_p = _define("avg_pool", twins.avg_pool, xla.avg_pool, "pool.avg_pool", _pooled)
avg_spread_p = _define("avg_pool_spread", twins.avg_spread, xla.avg_spread, "unpool.avg_spread", _unpooled)


def _max_pool_jvp(primals: Any, tangents: Any, *, windows: Windows, with_indices: bool, with_taps: bool) -> Any:
    *results, taps = max_pool_p.bind(*primals, windows=windows, with_indices=with_indices, with_taps=True)
    results += [taps] * with_taps
    constant = [ad.Zero(jax.typeof(integers).to_tangent_aval()) for integers in results[1:]]
    return results, [take_p.bind(ad.instantiate_zeros(tangents[0]), taps, windows=windows), *constant]


def _define_linear(primitive: Any, transposed: Any) -> None:
    """Derivatives of a primitive that is linear in its first operand and has only integers after it."""

    def jvp(primals: Any, tangents: Any, **params: Any) -> Any:
        tangent = primitive.bind(ad.instantiate_zeros(tangents[0]), *primals[1:], **params)
        return primitive.bind(*primals, **params), tangent

    def transpose(cotangent: Any, _: Any, *fixed: Any, **params: Any) -> list[Any]:
        return [transposed.bind(ad.instantiate_zeros(cotangent), *fixed, **params), *[None] * len(fixed)]

    ad.primitive_jvps[primitive] = jvp
    ad.primitive_transposes[primitive] = transpose


ad.primitive_jvps[max_pool_p] = _max_pool_jvp
_define_linear(take_p, put_p)
_define_linear(put_p, take_p)
_define_linear(avg_pool_p, avg_spread_p)
_define_linear(avg_spread_p, avg_pool_p)
