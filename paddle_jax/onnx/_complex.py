"""Complex tensors, each as two real ones, and Fourier transforms."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core import dtypes
from .._nests import leaves, mapped
from . import _elementwise, _indexing, _reductions, _shapes, _table, _windows  # noqa: F401
from ._graph import Graph, Size, Term

# For the ops that have a complex operand or result.
RULES: dict[str, _table.Rule] = {}
rule = functools.partial(_table.rule, table=RULES)


@dataclass
class Complex:
    real: Term
    imag: Term

    def parts(self) -> tuple[Term, Term]:
        return self.real, self.imag

    def map(self, function: Callable[[Term], Term]) -> Complex:
        return Complex(function(self.real), function(self.imag))


def real_dtype(dtype: np.dtype) -> np.dtype:
    return np.zeros((), dtype).real.dtype if dtype in dtypes.COMPLEXES else dtype


def constant(g: Graph, array: np.ndarray, name: str) -> Term | Complex:
    if array.dtype not in dtypes.COMPLEXES:
        return g.constant(array, name=name)
    return Complex(*(g.constant(each.copy(), name=name) for each in (array.real, array.imag)))


def _each_part(found: _table.Rule) -> _table.Rule:
    @functools.wraps(found)
    def apply(g: Graph, *operands: Any, **attributes: Any) -> list[Complex]:
        def part(name: str) -> list[Term]:
            given = mapped(lambda each: getattr(each, name) if isinstance(each, Complex) else each, list(operands))
            return list(leaves(found(g, *given, **attributes)))

        return list(map(Complex, part("real"), part("imag")))

    return apply


_LINEAR = """add subtract assign reshape flatten squeeze unsqueeze transpose expand tile concat stack split
split_with_num flip roll slice strided_slice gather gather_nd take_along_axis masked_select set_value_with_tensor
scatter scatter_nd_add where sum mean cumsum tril triu pad3d"""
RULES.update({name: _each_part(_table.RULES[name]) for name in _LINEAR.split()})

rule("real")(lambda g, x: x.real)
rule("imag")(lambda g, x: x.imag)
rule("conj")(lambda g, x: Complex(x.real, -x.imag))
rule("abs")(lambda g, x: g.Sqrt(x.real * x.real + x.imag * x.imag))
rule("exp")(lambda g, x: Complex(g.Exp(x.real) * g.Cos(x.imag), g.Exp(x.real) * g.Sin(x.imag)))
rule("shape64")(lambda g, x: g.vector(x.real.sizes()))
rule("equal")(lambda g, x, y: g.And(g.Equal(x.real, y.real), g.Equal(x.imag, y.imag)))
rule("not_equal")(lambda g, x, y: g.Not(RULES["equal"](g, x, y)))
rule("full_with_tensor")(lambda g, value, shape: value.map(lambda each: each.reshape([]).expand(shape)))


@rule("complex")
def _from_parts(g: Graph, x: Term, y: Term) -> Complex:
    if x.shape == y.shape and -1 not in x.shape:
        return Complex(x, y)
    return Complex(x.expand(y.sizes()), y.expand(x.sizes()))


@rule("full")
def _full(g: Graph, shape: list[int], value: float, dtype: str) -> Complex:
    return Complex(*(_shapes.full(g, shape, each, real_dtype(np.dtype(dtype))) for each in (value, 0)))


@rule("pad")
def _pad(g: Graph, x: Complex, value: Any, paddings: list[int]) -> Complex:
    return Complex(_windows.pad(g, x.real, value, paddings), _windows.pad(g, x.imag, 0, paddings))


@rule("cast")
def _cast(g: Graph, x: Term | Complex, dtype: str) -> Term | Complex:
    if isinstance(x, Term):
        return Complex(x, g.constant(0, x.dtype).expand(x.sizes()))
    return g.Or(x.real.astype(dtype), x.imag.astype(dtype)) if dtype == "bool" else x


@rule("multiply")
def _product(g: Graph, x: Complex, y: Complex, times: Callable[[Term, Term], Term] = Term.__mul__) -> Complex:
    return Complex(times(x.real, y.real) - times(x.imag, y.imag), times(x.real, y.imag) + times(x.imag, y.real))


rule("square")(lambda g, x: _product(g, x, x))


@rule("matmul")
def _matmul(g: Graph, x: Complex, y: Complex, **transposes: bool) -> Complex:
    return _product(g, x, y, functools.partial(_reductions.matmul, g, **transposes))


@rule("divide")
def _divide(g: Graph, x: Complex, y: Complex) -> Complex:
    """`y` is scaled first, so that its square does not overflow."""
    largest = g.Max(g.Abs(y.real), g.Abs(y.imag))
    y = y.map(lambda each: each / largest)
    norm = (y.real * y.real + y.imag * y.imag) * largest
    return _product(g, x, Complex(y.real, -y.imag)).map(lambda each: each / norm)


def _transformed(g: Graph, parts: Sequence[Term], axes: Sequence[int], forward: bool, halved: bool) -> Complex:
    """Unscaled forward, and divided by the length backward. With `halved`, the last axis is cut to n // 2 + 1."""
    x = g.Concat(*(each.unsqueeze(0, each.ndim + 1) for each in parts), axis=-1)
    for axis in reversed(axes):
        size = x.shape[axis + 1]
        shape = [*x.shape[: axis + 1], size // 2 + 1 if halved and size >= 0 else size, *x.shape[axis + 2 : -1], 2]
        x, halved = g.DFT(x, axis=axis + 1, inverse=int(not forward), onesided=int(halved), shape=shape), False
    return Complex(*(g.Gather(x.squeeze(0), np.int64(each), axis=-1) for each in (0, 1)))


def _normalized(g: Graph, x: Complex, sizes: Sequence[Size], normalization: str, forward: bool) -> Complex:
    power = {"backward": 0, "ortho": 0.5, "forward": 1}[normalization] * (-1 if forward else 1)
    if not power:
        return x
    factor = g.Pow(g.term(math.prod(sizes), x.real.dtype), power)  # type: ignore[arg-type]
    return x.map(lambda each: each * factor)


@rule("fft_c2c")
def _fft(g: Graph, x: Complex, axes: list[int], normalization: str, forward: bool) -> Complex:
    result = _transformed(g, x.parts(), axes, forward, False)
    return _normalized(g, result, [x.real.size(axis) for axis in axes], normalization, forward)


@rule("fft_r2c")
def _real_fft(g: Graph, x: Term, axes: list[int], normalization: str, forward: bool, onesided: bool) -> Complex:
    result = _transformed(g, [x], axes, forward, onesided and forward)
    if onesided and not forward:
        result = result.map(lambda each: each.cut(axes[-1], 0, x.size(axes[-1]) // 2 + 1))
    return _normalized(g, result, [x.size(axis) for axis in axes], normalization, forward)


@rule("fft_c2r")
def _fft_to_real(
    g: Graph, x: Complex, axes: list[int], normalization: str, forward: bool, last_dim_size: int
) -> Term:
    """ONNX's inverse needs the whole spectrum, whose second half mirrors the first."""
    *others, last = axes
    x = _fft(g, x, others, normalization, forward) if others else x
    steps = np.arange(last_dim_size)
    real, imag = (g.Gather(each, np.minimum(steps, last_dim_size - steps), axis=last) for each in x.parts())
    signs = np.sign(last_dim_size - 2 * steps).reshape([-1] + [1] * (real.ndim - last - 1)).astype(real.dtype)
    return _fft(g, Complex(real, imag * signs), [last], normalization, forward).real
