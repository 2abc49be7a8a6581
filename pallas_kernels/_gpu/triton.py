"""Everything that touches Pallas's Triton back end, behind wrappers that rule out its silent mistakes.

Operands are flat, masked loads must say what a dead lane reads, and grids have one axis.
"""

import functools
import math
import operator
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.experimental import pallas as pl
from jax.experimental.pallas import triton as plt

from pallas_kernels import _switch

# The warning comes during lowering, after `launch` has returned, so the filter cannot be a scoped one.
warnings.filterwarnings("ignore", "The Pallas Triton backend is deprecated", DeprecationWarning)

MOST_UNROLLED = 32
WARP = 32
_WARPS = 8


class Buffer:
    """A whole array in device memory, indexed by flat position. A mask of None means that every lane is live."""

    def __init__(self, ref: Any, name: str) -> None:
        self._ref = ref
        self.name = name
        self.size: int = ref.shape[0]
        self.dtype: np.dtype = ref.dtype

    def load(self, index: jax.Array, mask: jax.Array | None, other: Any) -> jax.Array:
        if mask is None:
            return plt.load(self._ref.at[index])
        return plt.load(self._ref.at[index], mask=mask, other=jnp.full(index.shape, other, self.dtype))

    def store(self, index: jax.Array, value: jax.Array, mask: jax.Array) -> None:
        if _switch.current().interpret:
            # The interpreter writes a dead lane's old value back, which could undo a live lane's store.
            index = jnp.where(mask, index, np.int32(self.size))
        plt.store(self._ref.at[index], value.astype(self.dtype), mask=mask)


def block_size(per_thread: int, warps: int = _WARPS) -> int:
    """The lanes in a program. Where Triton can, it gives a thread consecutive lanes and vector accesses."""
    return _switch.current().block or per_thread * WARP * warps


def launch(
    name: str,
    body: Callable[..., None],
    operands: Sequence[Any],
    results: Sequence[jax.ShapeDtypeStruct],
    *,
    items: int,
    per_program: int,
    warps: int = _WARPS,
) -> list[jax.Array]:
    """Call `body(first, *operands, *results)` on buffers, once for each run of `per_program` out of `items`."""

    def kernel(*refs: Any) -> None:
        body(pl.program_id(0) * per_program, *(Buffer(ref, f"{name}:{i}") for i, ref in enumerate(refs)))

    switches = _switch.current()
    unvarying = jax.sharding.ManualAxisType()  # Inside `shard_map`, Pallas insists on being told.
    flat = pl.pallas_call(
        kernel,
        out_shape=[jax.ShapeDtypeStruct((r.size,), r.dtype, manual_axis_type=unvarying) for r in results],
        grid=(-(-items // per_program),),
        compiler_params=plt.CompilerParams(num_warps=switches.warps or warps, num_stages=1),
        interpret=switches.interpret,
        name=name,
    )(*(operand.reshape(-1) for operand in operands))
    return [array.reshape(result.shape) for array, result in zip(flat, results)]


def lanes(count: int) -> jax.Array:
    return lax.iota(np.int32, count)


def power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()


def divide(x: Any, divisor: int) -> Any:
    """`x // divisor` for `x >= 0`, without the instructions that `//` spends on negative numbers."""
    return x if divisor == 1 else lax.div(x, np.int32(divisor))


def unravel(flat: Any, shape: Sequence[int]) -> list[Any]:
    """The row-major coordinates of `flat >= 0`. The first is not reduced, and an axis of size 1 gives 0."""
    coordinates = []
    for size in reversed(shape[1:]):
        coordinates.append(0 if size == 1 else lax.rem(flat, np.int32(size)))
        flat = divide(flat, size)
    return [flat, *reversed(coordinates)]


def ravel(coordinates: Sequence[Any], shape: Sequence[int]) -> Any:
    flat = coordinates[0]
    for coordinate, size in zip(coordinates[1:], shape[1:]):
        flat = flat * size + coordinate
    return flat


def every(masks: Iterable[jax.Array]) -> jax.Array:
    return functools.reduce(operator.and_, masks)


def fold(steps: Sequence[int], body: Callable[[Sequence[Any], Any], Any], carry: Any) -> Any:
    """Thread `carry` through `body(step, carry)` over a grid of steps, in row-major order.

    The trailing axes are unrolled as far as `MOST_UNROLLED` allows, and their steps are Python integers.
    """
    looped = next(n for n in range(len(steps) + 1) if math.prod(steps[n:]) <= MOST_UNROLLED)

    def unrolled(outer: Sequence[Any], carry: Any) -> Any:
        for inner in np.ndindex(*steps[looped:]):
            carry = body((*outer, *inner), carry)
        return carry

    if not looped:
        return unrolled((), carry)
    trips = np.int32(math.prod(steps[:looped]))
    return lax.fori_loop(np.int32(0), trips, lambda i, carry: unrolled(unravel(i, steps[:looped]), carry), carry)


def split_table(matrix: np.ndarray) -> np.ndarray:
    """A constant matrix as the pair of bfloat16 matrices, summing to it, that `times_table` reads."""
    high = matrix.astype(jnp.bfloat16)
    return np.stack([high, (matrix - high.astype(matrix.dtype)).astype(jnp.bfloat16)])


def load_matrix(table: Buffer, number: int, rows: int, columns: int) -> jax.Array:
    """One of the equally shaped matrices that `table` holds."""
    index = lanes(rows)[:, None] * columns + lanes(columns)[None, :]
    return table.load(index + number * rows * columns, None, 0)


def times_table(x: jax.Array, table: Buffer) -> jax.Array:
    """`x @ matrix` in three bfloat16 passes, good to about 5e-6. The default, TF32, is only good to 1e-3."""
    rows = x.shape[1]
    table_high, table_low = (load_matrix(table, part, rows, table.size // (2 * rows)) for part in range(2))
    high = x.astype(jnp.bfloat16)
    low = (x - high.astype(np.float32)).astype(jnp.bfloat16)
    dot = functools.partial(jnp.dot, precision=lax.Precision.DEFAULT, preferred_element_type=np.float32)
    return dot(low, table_high) + dot(high, table_low) + dot(high, table_high)
