"""NumPy rules for reductions over sliding windows. Each takes one pass for every position within a window."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...ir.routine import Instruction
from .rules import Form, is_narrow_float, rule
from .structure import extreme, pad

_COMBINERS = {"reduce_window_sum": np.add, "reduce_window_max": np.maximum, "reduce_window_min": np.minimum}


def _padded(x: Any, fill: Any, params: dict[str, Any]) -> Any:
    gaps = params.get("base_dilation") or [1] * x.ndim
    x = x.astype(np.float32) if is_narrow_float(x.dtype) else x
    return pad(x, fill, [(low, high, gap - 1) for (low, high), gap in zip(params["padding"], gaps)])


def _taps(params: dict[str, Any], counts: Sequence[int]) -> Iterator[tuple[slice, ...]]:
    """For each position within a window, the index that picks it from every window."""
    gaps = params.get("window_dilation") or [1] * len(counts)
    for tap in np.ndindex(tuple(params["window_dimensions"])):
        axes = zip(tap, gaps, counts, params["window_strides"])
        yield tuple(slice(at * gap, at * gap + count * step, step) for at, gap, count, step in axes)


@rule(*_COMBINERS, writes=True)
def _reduce_window(instruction: Instruction) -> Form:
    params, result, combine = instruction.params, instruction.results[0], _COMBINERS[instruction.primitive.name]
    fill = 0 if combine is np.add else extreme(result.dtype, combine is np.maximum)

    def reduce(x: Any) -> Any:
        x = _padded(x, fill, params)
        return functools.reduce(combine, (x[tap] for tap in _taps(params, result.shape))).astype(result.dtype)

    return reduce


def _chosen(instruction: Instruction, counts: Sequence[int], x: Any) -> Any:
    """For each window, the flat position in `x` of its first extreme; `x.size` stands for padding."""
    params, is_max = instruction.params, instruction.params["select_prim"].name == "ge"
    values = _padded(x, extreme(x.dtype, is_max), params)
    positions = _padded(np.arange(x.size).reshape(x.shape), x.size, params)
    first, *others = _taps(params, counts)
    best, where = values[first], positions[first]
    for tap in others:
        stays = best >= values[tap] if is_max else best <= values[tap]
        best, where = np.where(stays, best, values[tap]), np.where(stays, where, positions[tap])
    return where


@rule("select_and_gather_add")
def _gather_chosen(instruction: Instruction) -> Form:
    def gather(tangents: Any, x: Any) -> Any:
        where = _chosen(instruction, instruction.results[0].shape, x)
        return np.append(tangents, np.zeros(1, tangents.dtype))[where]

    return gather


@rule("select_and_scatter_add")
def _scatter_to_chosen(instruction: Instruction) -> Form:
    def scatter(source: Any, x: Any) -> Any:
        total = np.zeros(x.size + 1, x.dtype)
        np.add.at(total, _chosen(instruction, source.shape, x), source)
        return total[:-1].reshape(x.shape)

    return scatter
