"""Convolution and pooling of COO tensors `[batch, *space, channels]`, whose channels are dense.

A table, made on NumPy, says which stored site each tap of the kernel meets for each site of the result.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from .... import geometric
from ...._core.dispatch import checks
from ...._core.dispatch.convert import from_host
from ...._core.dispatch.op import Array, op
from ...._core.tensor import Tensor
from ....nn.functional.convolution import parse_padding, per_axis
from ....ops._numerics import widened
from ..._tensor import CooTensor, SparseTensor, distinct

FORMATS = {2: "NHWC", 3: "NDHWC"}


class _Window(NamedTuple):
    kernel: tuple[int, ...]
    stride: tuple[int, ...]
    dilation: tuple[int, ...]
    # The padding before each axis, and the size of the result along it.
    before: tuple[int, ...]
    space: tuple[int, ...]


def check_layout(rank: int, data_format: str, groups: int = 1) -> None:
    if groups != 1:
        raise AssertionError("A sparse convolution needs groups=1; split the channels and use one for each.")
    if data_format != FORMATS[rank]:
        raise ValueError(f"A sparse tensor has its channels last: data_format must be {FORMATS[rank]!r}.")


def _sites(x: Any, rank: int) -> CooTensor:
    if not isinstance(x, CooTensor) or x.ndim != rank + 2 or x.dense_dim() != 1:
        raise ValueError(f"Expected a {rank + 2}-D COO tensor with dense channels; use to_sparse_coo({rank + 1}).")
    if x._is_coalesced or distinct(x._coordinates(), x._sparse_shape)[0].shape[1] == x.nnz():
        return x
    return x.coalesce()


def _window(
    x: CooTensor, kernel: Sequence[int], stride: Any, padding: Any, dilation: Any, ceil_mode: bool = False
) -> _Window:
    rank, sizes = len(kernel), np.array(x.shape[1:-1])
    stride, dilation = per_axis(stride, rank, "stride"), per_axis(dilation, rank, "dilation")
    steps, reach = np.array(stride), (np.array(kernel) - 1) * dilation + 1
    if (pads := parse_padding(padding, rank, True)) is None:
        total = np.maximum((-(-sizes // steps) - 1) * steps + reach - sizes, 0)
        pads = list(zip(total // 2, total - total // 2))
    before, after = np.array(pads).T
    space = (sizes + before + after - reach + ceil_mode * (steps - 1)) // steps + 1
    if space.min() < 1:
        raise ValueError(f"(InvalidArgument) A kernel that spans {reach.tolist()} does not fit {sizes.tolist()}.")
    return _Window(tuple(kernel), stride, dilation, tuple(before.tolist()), tuple(space.tolist()))


def _contacts(x: CooTensor, window: _Window) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Every meeting of a tap with a stored site: the tap, the site, and the coordinates in the result."""
    coordinates, meetings = x._coordinates(), []
    _, stride, dilation, before, space = (np.array(each)[:, None] for each in window)
    for tap, offset in enumerate(np.ndindex(window.kernel)):
        places, misses = np.divmod(coordinates[1:] + before - np.array(offset)[:, None] * dilation, stride)
        (sites,) = ((misses == 0) & (places >= 0) & (places < space)).all(0).nonzero()
        meetings.append(np.vstack([np.full(len(sites), tap), sites, coordinates[0, sites], places[:, sites]]))
    joined = np.hstack(meetings)
    return joined[0], joined[1], joined[2:]


def _table(
    x: CooTensor, window: _Window, count: int, taps: np.ndarray, sites: np.ndarray, targets: np.ndarray
) -> Tensor:
    table = np.full((math.prod(window.kernel), count), x.nnz(), np.int32)
    table[taps, targets] = sites
    return from_host(table)


def _own_table(x: CooTensor, window: _Window) -> Tensor:
    """The table for a result with the sites of `x`. The layers that follow share it."""
    if window not in x._derived:
        taps, sites, places = _contacts(x, window)
        keys, wanted = (np.ravel_multi_index(tuple(each), x._sparse_shape) for each in (x._coordinates(), places))
        order = keys.argsort()
        targets = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
        hits = keys[targets] == wanted
        x._derived[window] = _table(x, window, x.nnz(), taps[hits], sites[hits], targets[hits])
    return x._derived[window]


@op
def _convolved(values: Array, weight: Array, bias: Array | None, table: Array) -> Array:
    """Goes tap by tap, and gathers again for the gradient, so that memory does not grow with the kernel."""
    checks.same_dtype("sparse convolution", values, weight, bias)
    padded = jnp.pad(values, ((0, 1), (0, 0)))
    total = widened(jnp.zeros((table.shape[1], weight.shape[-1]), values.dtype))

    @jax.checkpoint
    def term(padded: Array, matrix: Array, sites: Array) -> Array:
        return jnp.matmul(padded[sites], matrix, preferred_element_type=total.dtype)

    taps = weight.reshape(len(table), *weight.shape[-2:]), table
    result = lax.scan(lambda so_far, tap: (so_far + term(padded, *tap), None), total, taps)[0]
    return (result if bias is None else result + bias).astype(values.dtype)


def convolve(
    rank: int, is_submanifold: bool, x: Any, weight: Tensor, bias: Tensor | None, stride: Any, padding: Any,
    dilation: Any, groups: int, data_format: str,
) -> SparseTensor:  # fmt: skip
    check_layout(rank, data_format, groups)
    x = _sites(x, rank)
    if weight.ndim != rank + 2 or weight.shape[-2] != x.shape[-1]:
        raise ValueError(
            f"(InvalidArgument) `weight` must be {rank} kernel sizes, {x.shape[-1]} and the output channels; "
            f"got {list(weight.shape)}."
        )
    if bias is not None and bias.shape != weight.shape[-1:]:
        raise ValueError(f"(InvalidArgument) `bias` must be [{weight.shape[-1]}], got {list(bias.shape)}.")
    kernel = tuple(weight.shape[:rank])
    if is_submanifold:
        gaps = per_axis(dilation, rank, "dilation")
        centre = tuple(size // 2 * gap for size, gap in zip(kernel, gaps))
        window = _Window(kernel, (1,) * rank, gaps, centre, tuple(x.shape[1:-1]))
        return x._with_values(_convolved(x._values, weight, bias, _own_table(x, window)))
    window = _window(x, kernel, stride, padding, dilation)
    taps, sites, places = _contacts(x, window)
    found, targets = distinct(places, [x.shape[0], *window.space])
    values = _convolved(x._values, weight, bias, _table(x, window, found.shape[1], taps, sites, targets))
    return x._with_pattern(found, values, [x.shape[0], *window.space, weight.shape[-1]], True)


def conv2d(
    x: SparseTensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0,
    dilation: Any = 1, groups: int = 1, data_format: str = "NHWC", name: str | None = None,
) -> SparseTensor:  # fmt: skip
    """Convolve with a `[height, width, in, out]` weight. The result stores each window that meets a site."""
    return convolve(2, False, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv3d(
    x: SparseTensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0,
    dilation: Any = 1, groups: int = 1, data_format: str = "NDHWC", name: str | None = None,
) -> SparseTensor:  # fmt: skip
    """`conv2d` for volumes."""
    return convolve(3, False, x, weight, bias, stride, padding, dilation, groups, data_format)


def subm_conv2d(
    x: SparseTensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0,
    dilation: Any = 1, groups: int = 1, data_format: str = "NHWC", key: str | None = None, name: str | None = None,
) -> SparseTensor:  # fmt: skip
    """Convolve with the kernel centred on each stored site; as in Paddle, whatever `stride` and `padding` say.

    Layers on the same sites share their table without a `key`.
    """
    return convolve(2, True, x, weight, bias, stride, padding, dilation, groups, data_format)


def subm_conv3d(
    x: SparseTensor, weight: Tensor, bias: Tensor | None = None, stride: Any = 1, padding: Any = 0,
    dilation: Any = 1, groups: int = 1, data_format: str = "NDHWC", key: str | None = None,
    name: str | None = None,
) -> SparseTensor:  # fmt: skip
    """`subm_conv2d` for volumes."""
    return convolve(3, True, x, weight, bias, stride, padding, dilation, groups, data_format)


# Paddle's names for another GPU kernel with the same results.
subm_conv2d_igemm, subm_conv3d_igemm = subm_conv2d, subm_conv3d


def max_pool3d(
    x: SparseTensor, kernel_size: Any, stride: Any = None, padding: Any = 0, ceil_mode: bool = False,
    data_format: str = "NDHWC", name: str | None = None,
) -> SparseTensor:  # fmt: skip
    """The maximum of the stored sites in each window that has any; the others do not count as 0."""
    if not x.is_sparse_coo() or data_format != FORMATS[3]:
        raise AssertionError("sparse max_pool3d takes a COO tensor in the format 'NDHWC'.")
    x, kernel = _sites(x, 3), per_axis(kernel_size, 3, "kernel_size")
    window = _window(x, kernel, kernel if stride is None else stride, padding, 1, ceil_mode)
    _, sites, places = _contacts(x, window)
    found, targets = distinct(places, [x.shape[0], *window.space])
    count = found.shape[1]
    values = geometric.send_u_recv(x._values, from_host(sites), from_host(targets), "max", count)[:count]
    return x._with_pattern(found, values, [x.shape[0], *window.space, x.shape[-1]], True)
