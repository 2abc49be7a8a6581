"""Rules for the backward ops that differentiating their forward op cannot give.

Some are not told the forward op's input. Others are functions of its result, and their own backward ops give the
gradient for that result. `_graph/passes/backward_ops.py` writes all the rest in terms of the first two rules.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import ops
from ..._core.tensor import Tensor
from .. import _catalog
from ._rules import Call, call, composite, direct, rewrite


@rewrite("differentiable_copy /", "X")
def _differentiable_copy(x: Any) -> Call:
    return call(_catalog.find("with_gradient"), call(ops.assign, x))  # type: ignore[arg-type]


@rewrite("pullback /", "Results* Sources* Seeds*")
def _pullback(results: list[Any], sources: list[Any], seeds: list[Any]) -> Call:
    return call(_catalog.find("gradients"), results, sources, seeds, [])  # type: ignore[arg-type]


direct("split_grad split_with_num_grad /", "Grad* (axis)", ops.concat)
direct("unbind_grad unstack_grad /", "Grad* ; axis", ops.stack)
direct("as_real_grad /", "Grad", ops.as_complex)
direct("as_complex_grad /", "Grad", ops.as_real)


@rewrite("transpose_grad /", "Grad")
def _transpose_grad(grad: Any, *, perm: list[int]) -> Call:
    return call(ops.transpose, grad, np.argsort(np.mod(perm, len(perm) or 1)).tolist())


@composite("reshape_grad /", "X Grad")
def _reshape_grad(x: Tensor, grad: Tensor) -> Tensor:
    return ops.reshape(grad, x.shape)


@composite("tanh_grad /", "Out Grad")
def _tanh_grad(out: Tensor, grad: Tensor) -> Tensor:
    return grad * (1 - out * out)


@composite("sigmoid_grad /", "Out Grad")
def _sigmoid_grad(out: Tensor, grad: Tensor) -> Tensor:
    return grad * out * (1 - out)


direct("exp_grad /", "Out Grad", ops.multiply)


@composite("relu_grad /", "Out Grad")
def _relu_grad(out: Tensor, grad: Tensor) -> Tensor:
    return grad * ops.cast(out > 0, grad.dtype)


@composite("sqrt_double_grad /", "Out XGrad Tangent -> OutGrad GradGrad")
def _sqrt_double_grad(out: Tensor, x_grad: Tensor, tangent: Tensor) -> Sequence[Tensor]:
    return -x_grad * tangent / out, 0.5 * tangent / out


@composite("rsqrt_double_grad /", "Out XGrad Tangent -> OutGrad GradGrad")
def _rsqrt_double_grad(out: Tensor, x_grad: Tensor, tangent: Tensor) -> Sequence[Tensor]:
    return 3 * x_grad * tangent / out, -0.5 * tangent * out * out * out


def _summed(grad: Tensor, like: Tensor | None) -> Tensor:
    """Over the axes along which `like` was broadcast."""
    if like is None:
        return grad
    added = grad.ndim - like.ndim
    axes = [i for i, size in enumerate(grad.shape) if i < added or (like.shape[i - added] == 1 and size != 1)]
    return ops.reshape(ops.sum(grad, axes), like.shape) if axes else grad


@composite("add_grad /", "X Y Grad ; -axis -> XGrad YGrad")
def _add_grad(x: Tensor | None, y: Tensor | None, grad: Tensor) -> Sequence[Tensor]:
    return _summed(grad, x), _summed(grad, y)


@composite("divide_grad /", "X Y Out Grad ; -axis -> XGrad YGrad")
def _divide_grad(x: Tensor, y: Tensor, out: Tensor, grad: Tensor) -> Sequence[Tensor]:
    return _summed(grad / y, x), _summed(-grad * out / y, y)


@composite("add_double_grad /", "Y Grad TangentX TangentY ; -axis")
def _add_double_grad(y: Tensor, grad: Tensor, *tangents: Tensor | None) -> Tensor:
    return sum((each for each in tangents if each is not None), ops.zeros_like(grad))


@composite("subtract_double_grad /", "Y Grad TangentX TangentY ; -axis")
def _subtract_double_grad(y: Tensor, grad: Tensor, of_x: Tensor | None, of_y: Tensor | None) -> Tensor:
    return _add_double_grad(y, grad, of_x, None if of_y is None else -of_y)
