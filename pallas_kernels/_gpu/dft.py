"""A real signal's discrete Fourier transform as two matrix products, and its transpose.

With `n_fft = n1 * n2`, sample `i * n2 + j` and bin `1 + p + q * n1`, the transform factors into a sum over `i`
for each `p`, a rotation by an angle that depends on `j` and `p`, and a sum over `j` for each `q`. Bin 0 is left
out, to be taken as a plain sum: the other `n_fft // 2` bins then fill a power of two instead of just exceeding it.
Complex numbers are a trailing axis of two, and every table is zero beyond its true size.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from pallas_kernels._geometry import Frames
from pallas_kernels._gpu import triton
from pallas_kernels._gpu.triton import Buffer, power_of_two

_LARGEST_FACTOR = 64
_LARGEST_TILE = 2048
_SHORTEST_DOT = 16  # Tensor cores need this many rows, columns and terms.


class Plan(NamedTuple):
    """The factors, and the powers of two that `i` and `p`, `j`, and `q` are padded to."""

    n1: int
    n2: int
    rows: int
    columns: int
    groups: int

    @property
    def tile(self) -> int:
        """The lanes that one frame takes."""
        return self.rows * self.columns


def plan(frames: Frames) -> Plan | None:
    """The cheapest factoring, or None if there is none that fits in a program's registers."""
    plans = []
    for n1 in range(1, _LARGEST_FACTOR + 1):
        n2, remainder = divmod(frames.n_fft, n1)
        if not remainder and n2 <= _LARGEST_FACTOR:
            groups = max(-(-(frames.bins - 1) // n1), _SHORTEST_DOT // 2)
            padded = max(n1, _SHORTEST_DOT), max(n2, _SHORTEST_DOT // 2), groups
            plans.append(Plan(n1, n2, *map(power_of_two, padded)))
    fitting = [p for p in plans if p.tile <= _LARGEST_TILE]
    return min(fitting, key=lambda p: (p.tile, p.rows + 2 * p.groups, p.columns), default=None)


def _roots(left: np.ndarray, right: np.ndarray, order: int, shape: tuple[int, int]) -> np.ndarray:
    """`exp(-2j * pi * outer(left, right) / order)` at the top left of a matrix of zeros."""
    table = np.zeros(shape, np.complex128)
    table[: left.size, : right.size] = np.exp(-2j * np.pi * (np.outer(left, right) % order) / order)
    return table


def tables(plan: Plan, transposed: bool) -> list[np.ndarray]:
    """The first matrix, the rotations and the second matrix."""
    n1, n2, rows, columns, groups = plan
    i, j, p, q = np.arange(n1), np.arange(n2), np.arange(1, n1 + 1), np.arange(groups)
    first = _roots(i, p, n1, (rows, rows)).view(np.float64)
    rotations = _roots(j, p, n1 * n2, (columns, rows))
    second = _roots(j, q, n2, (columns, groups))
    second = np.stack([second, 1j * second], 1).reshape(2 * columns, groups).view(np.float64)
    if transposed:
        first, rotations, second = first.T, rotations.T.conj(), second.T
    planes = np.stack([rotations.real, rotations.imag]).astype(np.float32)
    return [triton.split_table(first), planes, triton.split_table(second)]


def forward(x: jax.Array, plan: Plan, first: Buffer, rotations: Buffer, second: Buffer) -> jax.Array:
    """From `[frame, i, j]` to `[q, p, frame, 2]`."""
    count, rows, columns = x.shape
    x = triton.times_table(x.transpose(0, 2, 1).reshape(count * columns, rows), first)
    x = _rotate(x.reshape(count, columns, rows, 2), rotations)
    x = triton.times_table(x.transpose(0, 2, 1, 3).reshape(count * rows, 2 * columns), second)
    return x.reshape(count, rows, plan.groups, 2).transpose(2, 1, 0, 3)


def transpose(x: jax.Array, plan: Plan, first: Buffer, rotations: Buffer, second: Buffer) -> jax.Array:
    """From `[q, p, frame, 2]` to `[frame, i, j]`, given the transposed tables."""
    groups, rows, count, _ = x.shape
    x = triton.times_table(x.transpose(2, 1, 0, 3).reshape(count * rows, 2 * groups), second)
    x = _rotate(x.reshape(count, rows, plan.columns, 2), rotations)
    x = triton.times_table(x.transpose(0, 2, 1, 3).reshape(count * plan.columns, 2 * rows), first)
    return x.reshape(count, plan.columns, rows).transpose(0, 2, 1)


def _rotate(x: jax.Array, rotations: Buffer) -> jax.Array:
    real, imaginary = jnp.unstack(x, axis=-1)
    cos, sin = (triton.load_matrix(rotations, part, *x.shape[1:3])[None] for part in range(2))
    return jnp.stack([real * cos - imaginary * sin, real * sin + imaginary * cos], axis=-1)
