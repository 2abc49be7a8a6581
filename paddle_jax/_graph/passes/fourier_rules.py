"""The rule for `paddle.fft`, whose lengths may be free."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..._core.ir import dim
from .builder import Builder, Term, Type, replaced
from .primitives import padded
from .rules import need, op_rule


@op_rule("_fourier")
def _fourier(g: Builder, x: Term, kind: str, sizes: Any, axes: Any, norm: str) -> Term:
    need(x.dtype.itemsize >= 4)
    axes = [each % x.ndim for each in (range(-len(sizes or x.shape), 0) if axes is None else axes)]
    last, to_real, wide = axes[-1], kind in ("irfft", "hfft"), np.result_type(x.dtype, np.complex64)
    lengths = list(sizes or [x.shape[axis] for axis in axes])
    length = 2 * (lengths[-1] - 1) if to_real and not sizes else lengths[-1]
    for axis, size in zip(axes, [*lengths[:-1], length // 2 + 1 if to_real else length]):
        if not dim.same(size, x.shape[axis]):
            x = padded(g, x, g.term(0, x.dtype), axis, 0, size - x.shape[axis])
            x = g.typed(x, replaced(x.shape, axis, size))
    options: dict[str, Any] = {"normalization": norm, "forward": not kind.startswith("i")}
    if kind in ("rfft", "ihfft"):
        like = Type(replaced(x.shape, last, length // 2 + 1), wide)
        return g.op("fft_r2c", x, axes=axes, onesided=True, like=like, **options)
    x = x.astype(wide)
    if not to_real:
        return g.op("fft_c2c", x, axes=axes, **options)
    like = Type(replaced(x.shape, last, length), np.zeros((), wide).real.dtype)
    if type(length) is int:
        return g.op("fft_c2r", x, axes=axes, last_dim_size=length, like=like, **options)
    # The length would be an attribute, so the other half of the spectrum is made here.
    x = g.op("fft_c2c", x, axes=axes[:-1], **options) if axes[:-1] else x
    mirrored = g.op("flip", g.op("conj", x.cut(last, 1, (length + 1) // 2)), axis=[last])
    return g.op("real", g.op("fft_c2c", g.concat([x, mirrored], last), axes=[last], **options), like=like)
