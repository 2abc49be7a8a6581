"""The stft kernels. A program takes a few consecutive frames, counted through the whole batch.

Forward, one kernel pads, frames, windows and transforms. Backward, one transforms and windows, and another adds
the frames up. Where `n_fft` has no plan, XLA's FFT does the transform and kernels do the rest.
"""

import math
from collections.abc import Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

from pallas_kernels import _stft_twins as twins
from pallas_kernels._geometry import Frames
from pallas_kernels._gpu import dft, triton
from pallas_kernels._gpu.triton import Buffer, divide, lanes, unravel

# One warp group. With two, products of 64 rows are computed twice over.
_TRANSFORM_WARPS = 4


def stft(x: jax.Array, window: jax.Array, *, frames: Frames) -> jax.Array:
    plan = dft.plan(frames)
    if plan is None:
        return twins.transform(_windowed_frames(x, window, frames), frames)
    total, count = x.shape[0] * frames.count, _frames_per_program(plan)

    def body(first: jax.Array, signal: Buffer, weights: Buffer, *buffers: Buffer) -> None:
        *tables, spectrum = buffers
        frame, sample, live = _sample_lanes(first, count, total, plan)
        samples = _read_samples(signal, frame, sample, live, frames).reshape(count, plan.tile)
        samples *= _window_tile(weights, plan)
        bins = dft.forward(samples.reshape(count, plan.rows, plan.columns), plan, *tables)
        index, live = _bin_lanes(first, count, total, plan, frames)
        spectrum.store(index, bins.reshape(index.shape), live)
        index, live = _bin_zero(first, count, total, frames)
        spectrum.store(index, samples.sum(1), live)
        spectrum.store(index + 1, jnp.zeros(count, np.float32), live)

    operands = [x, window, *dft.tables(plan, transposed=False)]
    result = jax.ShapeDtypeStruct((x.shape[0], frames.bins, frames.count, 2), np.float32)
    (pairs,) = triton.launch(
        "stft", body, operands, [result], items=total, per_program=count, warps=_TRANSFORM_WARPS
    )
    return lax.complex(*jnp.unstack(pairs, axis=-1))  # Triton has no complex type; XLA fuses this into its user.


def signal_gradient(spectrum: jax.Array, window: jax.Array, *, frames: Frames, dtype: np.dtype) -> jax.Array:
    plan = dft.plan(frames)
    if plan is None:
        framed = twins.transform_transpose(spectrum, frames, window.dtype) * window[None, None]
    else:
        framed = _frame_gradients(spectrum, window, frames, plan)
    return _overlap_add(framed, frames, dtype)


def _frames_per_program(plan: dft.Plan) -> int:
    return max(triton.block_size(per_thread=32, warps=_TRANSFORM_WARPS) // plan.tile, 2)


def _tile_samples(i: jax.Array, j: jax.Array, plan: dft.Plan) -> tuple[jax.Array, list[jax.Array]]:
    masks = [
        index < size
        for index, size, padded in ((i, plan.n1, plan.rows), (j, plan.n2, plan.columns))
        if size < padded
    ]
    return i * plan.n2 + j, masks


def _sample_lanes(first: jax.Array, count: int, total: int, plan: dft.Plan) -> tuple[jax.Array, ...]:
    """The frame, the sample and the mask of each lane of a flattened `[frame, i, j]` block."""
    frame, i, j = unravel(lanes(count * plan.tile), (count, plan.rows, plan.columns))
    sample, masks = _tile_samples(i, j, plan)
    return first + frame, sample, triton.every([first + frame < total, *masks])


def _window_tile(weights: Buffer, plan: dft.Plan) -> jax.Array:
    i, j = unravel(lanes(plan.tile), (plan.rows, plan.columns))
    sample, masks = _tile_samples(i, j, plan)
    return weights.load(sample, triton.every(masks) if masks else None, 0)[None, :]


def _bin_lanes(first: jax.Array, count: int, total: int, plan: dft.Plan, frames: Frames) -> tuple[jax.Array, ...]:
    """The index in the spectrum and the mask of each lane of a flattened `[q, p, frame, 2]` block."""
    shape = (plan.groups, plan.rows, count, 2)
    q, p, frame, part = unravel(lanes(math.prod(shape)), shape)
    bin_ = 1 + p + q * plan.n1
    live = (first + frame < total) & (p < plan.n1) & (bin_ < frames.bins)
    return _frame_origin(first + frame, frames) + bin_ * (2 * frames.count) + part, live


def _bin_zero(first: jax.Array, count: int, total: int, frames: Frames) -> tuple[jax.Array, jax.Array]:
    frame = first + lanes(count)
    return _frame_origin(frame, frames), frame < total


def _frame_origin(frame: jax.Array, frames: Frames) -> jax.Array:
    return 2 * (frame + divide(frame, frames.count) * ((frames.bins - 1) * frames.count))


def _read_samples(signal: Buffer, frame: jax.Array, sample: Any, live: jax.Array, frames: Frames) -> jax.Array:
    row, time = unravel(frame, (-1, frames.count))
    position = time * frames.hop - frames.pad + sample + jnp.zeros_like(frame)
    if frames.reflect:
        position = jnp.maximum(position, -position)
        position = jnp.minimum(position, 2 * (frames.length - 1) - position)
    elif frames.pad:
        live &= (position >= 0) & (position < frames.length)
    return signal.load(row * frames.length + position, live, 0).astype(np.float32)


def _windowed_frames(x: jax.Array, window: jax.Array, frames: Frames) -> jax.Array:
    block = triton.block_size(per_thread=4)

    def body(first: jax.Array, signal: Buffer, weights: Buffer, framed: Buffer) -> None:
        index = first + lanes(block)
        live = index < framed.size
        frame, sample = unravel(index, (-1, frames.n_fft))
        weight = weights.load(sample, None, 0)
        framed.store(index, _read_samples(signal, frame, sample, live, frames) * weight, live)

    result = jax.ShapeDtypeStruct((x.shape[0], frames.count, frames.n_fft), np.float32)
    return triton.launch("stft_frames", body, [x, window], [result], items=result.size, per_program=block)[0]


def _frame_gradients(spectrum: jax.Array, window: jax.Array, frames: Frames, plan: dft.Plan) -> jax.Array:
    total, count = spectrum.shape[0] * frames.count, _frames_per_program(plan)

    def body(first: jax.Array, pairs: Buffer, weights: Buffer, *buffers: Buffer) -> None:
        *tables, framed = buffers
        index, live = _bin_lanes(first, count, total, plan, frames)
        bins = pairs.load(index, live, 0).reshape(plan.groups, plan.rows, count, 2)
        samples = dft.transpose(bins, plan, *tables).reshape(count, plan.tile)
        samples += pairs.load(*_bin_zero(first, count, total, frames), 0)[:, None]
        samples *= _window_tile(weights, plan)
        frame, sample, live = _sample_lanes(first, count, total, plan)
        framed.store(frame * frames.n_fft + sample, samples.reshape(live.shape), live)

    # JAX's cotangent of a + ib is that of a, minus i times that of b.
    operands = [jnp.stack([spectrum.real, -spectrum.imag], -1), window, *dft.tables(plan, transposed=True)]
    result = jax.ShapeDtypeStruct((spectrum.shape[0], frames.count, frames.n_fft), np.float32)
    return triton.launch(
        "stft_transpose", body, operands, [result], items=total, per_program=count, warps=_TRANSFORM_WARPS
    )[0]


def _overlap_add(framed: jax.Array, frames: Frames, dtype: np.dtype) -> jax.Array:
    """Each sample gathers from the frames that hold it or one of its reflections."""
    block = triton.block_size(per_thread=4)
    length, n_fft, hop, pad = frames.length, frames.n_fft, frames.hop, frames.pad

    def body(first: jax.Array, source: Buffer, signal: Buffer) -> None:
        index = first + lanes(block)
        live = index < signal.size
        row, position = unravel(index, (-1, length))
        position += jnp.zeros_like(index)

        def add_frames(total: jax.Array, padded: jax.Array, wanted: jax.Array) -> jax.Array:
            last = jnp.minimum(divide(padded, hop), frames.count - 1)
            sample = padded - last * hop
            origin = (row * frames.count + last) * n_fft + sample

            def step(steps: Sequence[Any], total: jax.Array) -> jax.Array:
                (back,) = steps
                mask = wanted & (last >= back) & (sample < n_fft - back * hop)
                return total + source.load(origin + back * (hop - n_fft), mask, 0)

            return triton.fold([min(-(-n_fft // hop), frames.count)], step, total)

        total = add_frames(jnp.zeros(block, np.float32), position + pad, live)
        if frames.reflect:
            to_end = length - 1 - position
            total = add_frames(total, pad - position, live & (position > 0) & (position <= pad))
            total = add_frames(total, pad + length - 1 + to_end, live & (to_end > 0) & (to_end <= pad))
        signal.store(index, total, live)

    result = jax.ShapeDtypeStruct((framed.shape[0], length), dtype)
    return triton.launch("stft_overlap_add", body, [framed], [result], items=result.size, per_program=block)[0]
