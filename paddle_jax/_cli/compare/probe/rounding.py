"""How far two arrays are apart, in a measure under which rounding stays small."""

from __future__ import annotations

import numpy as np

from .wire import Array

# Larger numbers are taken for masks, and say nothing of the size of the others.
_MASK = 1e8
_LEAST_TOLERANCE = {"float16": 4e-3, "bfloat16": 3e-2}
# One element may be off by this many times as much as the average.
_OUTLIER = 100


def magnitudes(elements: np.ndarray) -> np.ndarray:
    """Of the elements that are neither masks nor NaN."""
    sizes = np.abs(elements if elements.dtype.kind == "c" else elements.astype(np.float64)).ravel()
    return sizes[sizes < _MASK]


def typical(elements: np.ndarray) -> float:
    sizes = magnitudes(elements)
    return float(np.sqrt(np.mean(np.square(sizes)))) if sizes.size else 0.0


def _worst(ours: np.ndarray, theirs: np.ndarray, index: int) -> str:
    place = [int(each) for each in np.unravel_index(index, theirs.shape)]
    return f"{f'at {place}, ' if place else ''}{ours.flat[index]!s} here and {theirs.flat[index]!s} in Paddle"


def difference(
    ours: Array, theirs: Array, tolerance: float, floor: float, origin: np.ndarray | None = None
) -> str | None:
    """In words, how the two differ beyond rounding; None if they do not.

    Each error is taken relative to its element plus the typical one. Where terms cancel, a result is small and
    its rounding is not: so the typical element counts as at least `floor`. With `origin`, steps from it are meant.
    """
    a, b = ours.elements, theirs.elements
    if (ours.dtype, a.shape) != (theirs.dtype, b.shape):
        return f"{ours.dtype}{list(a.shape)} here and {theirs.dtype}{list(b.shape)} in Paddle"
    is_same = (a == b) | ((a != a) & (b != b))
    if is_same.all():
        return None
    is_plainly_wrong = ~is_same & ~(np.isfinite(a) & np.isfinite(b)) if b.dtype.kind in "fc" else ~is_same
    if is_plainly_wrong.any():
        count = f"{np.count_nonzero(is_plainly_wrong)} of {b.size} elements differ"
        return f"{count}; {_worst(a, b, int(is_plainly_wrong.argmax()))}"
    wide = np.promote_types(b.dtype, np.float32)
    with np.errstate(all="ignore"):
        sizes = np.abs(b.astype(wide) if origin is None else b.astype(wide) - origin)
        # XLA takes subnormal numbers for zeros.
        scale = max(typical(sizes), floor, float(np.finfo(b.dtype).tiny) / tolerance)
        errors = np.where(is_same, 0, np.abs(a.astype(wide) - b) / (sizes + scale))
    error = max(float(np.sqrt(np.mean(np.square(errors)))), float(errors.max()) / _OUTLIER)
    allowed = max(tolerance, _LEAST_TOLERANCE.get(theirs.dtype, 0.0))
    if error <= allowed:
        return None
    return f"relative error {error:.1e}, where {allowed:.0e} is allowed; {_worst(a, b, int(errors.argmax()))}"
