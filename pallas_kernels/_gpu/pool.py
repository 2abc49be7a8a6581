"""The kernels that read windows. Each output belongs to one lane, or to a team of lanes if its window is large."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from pallas_kernels._geometry import Windows
from pallas_kernels._gpu import triton
from pallas_kernels._gpu.layout import Layout, bounds, divisor
from pallas_kernels._gpu.triton import Buffer, every, lanes, ravel, unravel

_MOST_LOADS = 48  # Roughly, in flight in one thread; many more spill registers.
_LARGEST_TEAM = 256
_LANES_TO_FILL_A_GPU = 2**18


def max_pool(x: jax.Array, *, windows: Windows, with_indices: bool, with_taps: bool) -> list[jax.Array]:
    teams = _Teams(Layout.of(x.shape, windows), x.dtype)
    layout = teams.layout
    lowest = np.float32(jnp.finfo(x.dtype).min)
    no_tap = np.int32(-1)

    def visit(value: jax.Array, tap: Any, carry: Any) -> Any:
        best, winner = carry
        wins = value > best
        replaces = wins if with_indices else wins | (value != value)
        return jnp.where(replaces, value, best), jnp.where(wins, tap, winner)

    def body(first: jax.Array, source: Buffer, maxima: Buffer, *records: Buffer) -> None:
        start = jnp.full(teams.block, lowest), jnp.full(teams.block, no_tap)
        best, winner = teams.read_windows(first, source, lowest, visit, start)
        if teams.size > 1:
            best, winner = _team_winner(teams, best, winner)
        if not with_indices:
            winner = jnp.where(best != best, no_tap, winner)
        output, live = teams.outputs(first)
        maxima.store(output, best, live)
        if with_indices:
            position = ravel(_tap_coordinates(layout, output, winner)[1:-1], layout.inputs[1:-1])
            records[0].store(output, jnp.where(winner < 0, no_tap, position), live)
        if with_taps:
            records[-1].store(output, winner, live)

    dtypes = [x.dtype] + [np.dtype(np.int32)] * with_indices + [windows.tap_dtype] * with_taps
    return teams.launch("max_pool", body, x, windows, dtypes)


def avg_pool(x: jax.Array, *, windows: Windows, exclusive: bool) -> jax.Array:
    teams = _Teams(Layout.of(x.shape, windows), x.dtype)
    layout = teams.layout

    def body(first: jax.Array, source: Buffer, means: Buffer) -> None:
        zeros = jnp.zeros(teams.block, np.float32)
        total = teams.read_windows(first, source, 0, lambda value, _, total: total + value, zeros)
        if teams.size > 1:
            total = teams.grouped(total).sum(teams.member_axis)
        output, live = teams.outputs(first)
        _, *window, _ = unravel(output, layout.outputs)
        count = math.prod(divisor(axis, w, exclusive) for axis, w in zip(layout.axes, window))
        means.store(output, total / jnp.asarray(count, np.float32), live)

    return teams.launch("avg_pool", body, x, windows, [x.dtype])[0]


def take(x: jax.Array, taps: jax.Array, *, windows: Windows) -> jax.Array:
    layout = Layout.of(x.shape, windows)
    block = triton.block_size(per_thread=4)

    def body(first: jax.Array, source: Buffer, winners: Buffer, taken: Buffer) -> None:
        output = first + lanes(block)
        live = output < taken.size
        tap = winners.load(output, live, -1).astype(np.int32)
        index = ravel(_tap_coordinates(layout, output, tap), layout.inputs)
        taken.store(output, source.load(index, tap >= 0, 0), live)

    result = jax.ShapeDtypeStruct(taps.shape, x.dtype)
    return triton.launch("max_pool_take", body, [x, taps], [result], items=taps.size, per_program=block)[0]


def _tap_coordinates(layout: Layout, output: jax.Array, tap: jax.Array) -> list[Any]:
    outer, *window, inner = unravel(output, layout.outputs)
    offsets = unravel(tap, layout.window)
    return [outer, *(bounds(a, w)[0] + offset for a, w, offset in zip(layout.axes, window, offsets)), inner]


def _team_winner(teams: "_Teams", best: jax.Array, winner: jax.Array) -> tuple[jax.Array, jax.Array]:
    best, winner, axis = teams.grouped(best), teams.grouped(winner), teams.member_axis
    # Triton's max skips NaN and the interpreter's does not, so NaN travels separately.
    is_nan = best != best
    top = jnp.where(is_nan, np.float32(-np.inf), best).max(axis)
    winner = jnp.where(best == jnp.expand_dims(top, axis), winner, np.int32(2**31 - 1)).min(axis)
    return jnp.where(is_nan.astype(np.int32).max(axis) > 0, np.float32(np.nan), top), winner


def _team_shape(layout: Layout) -> list[int]:
    """How many lanes share a window along each axis."""
    team = [1] * len(layout.axes)

    def widen(i: int, wanted: Callable[[], bool]) -> None:
        while team[i] < layout.window[i] and math.prod(layout.window) >= 8 * math.prod(team) and wanted():
            team[i] *= 2

    if math.prod(layout.window) <= triton.MOST_UNROLLED:
        return team
    last = layout.axes[-1]
    if layout.inner == 1 and last.size >= 4 * last.count:  # Neighbouring windows are too far apart to coalesce.
        widen(-1, lambda: team[-1] < triton.WARP)
    most = min(_LARGEST_TEAM // min(layout.inner, 8), _LANES_TO_FILL_A_GPU // math.prod(layout.outputs))
    for i in reversed(range(len(team))):
        widen(i, lambda: 2 * math.prod(team) <= most)
    return team


class _Teams:
    """The division of a program's lanes into one team per output. Neighbouring lanes read neighbouring memory."""

    def __init__(self, layout: Layout, dtype: np.dtype) -> None:
        self.layout = layout
        self.shape = _team_shape(layout)
        self.size = math.prod(self.shape)
        loads = min(math.prod(layout.window) // self.size, triton.MOST_UNROLLED)
        per_thread = (
            2 if self.size > 1 else min(layout.vector_length(dtype), triton.power_of_two(_MOST_LOADS // loads))
        )
        self.block = max(triton.block_size(per_thread), self.size)
        self.count = self.block // self.size
        self.member_axis = 1 if layout.inner == 1 else 0

    def grouped(self, values: jax.Array) -> jax.Array:
        return values.reshape((self.count, self.size) if self.member_axis else (self.size, self.count))

    def outputs(self, first: jax.Array) -> tuple[jax.Array, jax.Array]:
        output = first + lanes(self.count)
        return output, output < math.prod(self.layout.outputs)

    def launch(
        self, name: str, body: Callable[..., None], x: jax.Array, windows: Windows, dtypes: Sequence[Any]
    ) -> list[jax.Array]:
        results = [jax.ShapeDtypeStruct(windows.pooled_shape(x.shape), dtype) for dtype in dtypes]
        return triton.launch(name, body, [x], results, items=results[0].size, per_program=self.count)

    def read_windows(
        self, first: jax.Array, source: Buffer, fill: Any, visit: Callable[..., Any], carry: Any
    ) -> Any:
        """Thread `carry` through `visit(float32 value, tap, carry)` over each lane's taps, in rising order."""
        layout, lane = self.layout, lanes(self.block)
        if self.size == 1:
            team, members = lane, [0] * len(self.shape)
        elif self.member_axis:
            team, *members = unravel(lane, (self.count, *self.shape))
        else:
            *members, team = unravel(lane, (*self.shape, self.count))
        output = first + team
        live = output < math.prod(layout.outputs)
        outer, *window, inner = unravel(output, layout.outputs)
        zero = jnp.zeros_like(lane)
        spans = [bounds(axis, w + zero) for axis, w in zip(layout.axes, window)]
        origin = ravel([outer, *(start + m for (start, _), m in zip(spans, members)), inner], layout.inputs)
        own_tap = ravel(members, layout.window)

        def step(steps: Sequence[Any], carry: Any) -> Any:
            offsets = [n * width for n, width in zip(steps, self.shape)]
            masks = [live]
            for axis, width, (start, stop), member, offset in zip(
                layout.axes, self.shape, spans, members, offsets
            ):
                position = start + member + offset
                known = isinstance(offset, int)  # Unrolled steps can leave out tests that always pass.
                if axis.before and not (known and offset >= axis.before):
                    masks.append(position >= 0)
                if axis.overhang > 0 and not (known and offset + width <= axis.taps - axis.overhang):
                    masks.append(position < axis.size)
                if axis.adaptive or axis.taps % width:
                    masks.append(position < stop)
            value = source.load(origin + ravel([0, *offsets, 0], layout.inputs), every(masks), fill)
            tap = jnp.asarray(own_tap + ravel(offsets, layout.window), np.int32)
            return visit(value.astype(np.float32), tap, carry)

        return triton.fold([-(-taps // width) for taps, width in zip(layout.window, self.shape)], step, carry)
