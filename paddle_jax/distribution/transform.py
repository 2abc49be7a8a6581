"""Transforms of random variables."""

from __future__ import annotations

import math
from collections.abc import Sequence

from .. import ops
from .._core.tensor import Tensor
from ..nn import functional as F
from . import constraint, variable
from ._transform import ChainTransform, IndependentTransform, StackTransform, Transform, Type, require_type

__all__ = [
    "AbsTransform", "AffineTransform", "ChainTransform", "ExpTransform", "IndependentTransform", "PowerTransform",
    "ReshapeTransform", "SigmoidTransform", "SoftmaxTransform", "StackTransform", "StickBreakingTransform",
    "TanhTransform", "Transform",
]  # fmt: skip


class _ToPositive(Transform):
    @property
    def _codomain(self) -> variable.Variable:
        return variable.positive


class AbsTransform(_ToPositive):
    """`abs(x)`. The inverse and its log determinant are pairs, for `-y` and for `y`."""

    _type = Type.SURJECTION

    def _forward(self, x: Tensor) -> Tensor:
        return x.abs()

    def _inverse(self, y: Tensor) -> tuple[Tensor, Tensor]:
        return -y, y

    def _inverse_log_det_jacobian(self, y: Tensor) -> tuple[Tensor, Tensor]:
        return ops.zeros([], y.dtype), ops.zeros([], y.dtype)


class AffineTransform(Transform):
    """`loc + scale * x`. As in Paddle, the log determinant has the shape of `scale`."""

    _type = Type.BIJECTION

    def __init__(self, loc: Tensor, scale: Tensor) -> None:
        self._loc, self._scale = require_type("`loc`", loc, Tensor), require_type("`scale`", scale, Tensor)

    @property
    def loc(self) -> Tensor:
        return self._loc

    @property
    def scale(self) -> Tensor:
        return self._scale

    def _forward(self, x: Tensor) -> Tensor:
        return x * self._scale + self._loc

    def _inverse(self, y: Tensor) -> Tensor:
        return (y - self._loc) / self._scale

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self._scale.abs().log()

    def _forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return _broadcast_shape(shape, self._loc, self._scale)

    _inverse_shape = _forward_shape


def _broadcast_shape(shape: Sequence[int], *tensors: Tensor) -> tuple[int, ...]:
    for each in tensors:
        shape = ops.broadcast_shape(list(map(int, shape)), list(map(int, each.shape)))
    return tuple(shape)


class ExpTransform(_ToPositive):
    """`exp(x)`."""

    _type = Type.BIJECTION

    def _forward(self, x: Tensor) -> Tensor:
        return x.exp()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return x


class PowerTransform(_ToPositive):
    """`x ** power`."""

    _type = Type.BIJECTION

    def __init__(self, power: Tensor) -> None:
        self._power = require_type("`power`", power, Tensor)

    @property
    def power(self) -> Tensor:
        return self._power

    def _forward(self, x: Tensor) -> Tensor:
        return x**self._power

    def _inverse(self, y: Tensor) -> Tensor:
        return y ** (1 / self._power)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return (x ** (self._power - 1) * self._power).abs().log()

    def _forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return _broadcast_shape(shape, self._power)

    _inverse_shape = _forward_shape


def _with_event(shape: Sequence[int], old: tuple[int, ...], new: tuple[int, ...]) -> tuple[int, ...]:
    split = len(shape) - len(old)
    if split < 0 or tuple(shape[split:]) != old:
        raise ValueError(f"ReshapeTransform: the shape {list(shape)} must end with {list(old)}.")
    return (*shape[:split], *new)


class ReshapeTransform(Transform):
    """Gives each event another shape."""

    _type = Type.BIJECTION

    def __init__(self, in_event_shape: Sequence[int], out_event_shape: Sequence[int]) -> None:
        self._in_event_shape = tuple(require_type("`in_event_shape`", in_event_shape, Sequence))
        self._out_event_shape = tuple(require_type("`out_event_shape`", out_event_shape, Sequence))
        if math.prod(in_event_shape) != math.prod(out_event_shape):
            raise ValueError(f"ReshapeTransform: {in_event_shape} and {out_event_shape} differ in size.")

    @property
    def in_event_shape(self) -> tuple[int, ...]:
        return self._in_event_shape

    @property
    def out_event_shape(self) -> tuple[int, ...]:
        return self._out_event_shape

    @property
    def _domain(self) -> variable.Variable:
        return variable.Independent(variable.real, len(self._in_event_shape))

    @property
    def _codomain(self) -> variable.Variable:
        return variable.Independent(variable.real, len(self._out_event_shape))

    def _forward(self, x: Tensor) -> Tensor:
        return x.reshape([*x.shape[: x.ndim - len(self._in_event_shape)], *self._out_event_shape])

    def _inverse(self, y: Tensor) -> Tensor:
        return y.reshape([*y.shape[: y.ndim - len(self._out_event_shape)], *self._in_event_shape])

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return ops.zeros(x.shape[: x.ndim - len(self._in_event_shape)], x.dtype)

    def _forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return _with_event(shape, self._in_event_shape, self._out_event_shape)

    def _inverse_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return _with_event(shape, self._out_event_shape, self._in_event_shape)


def _log_sigmoid_slope(x: Tensor) -> Tensor:
    return F.log_sigmoid(x) + F.log_sigmoid(-x)


class SigmoidTransform(Transform):
    """`1 / (1 + exp(-x))`."""

    @property
    def _codomain(self) -> variable.Variable:
        return variable.Variable(False, 0, constraint.Range(0.0, 1.0))

    def _forward(self, x: Tensor) -> Tensor:
        return F.sigmoid(x)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.logit()

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return _log_sigmoid_slope(x)


class TanhTransform(Transform):
    """`tanh(x)`."""

    _type = Type.BIJECTION

    @property
    def _codomain(self) -> variable.Variable:
        return variable.Variable(False, 0, constraint.Range(-1.0, 1.0))

    def _forward(self, x: Tensor) -> Tensor:
        return x.tanh()

    def _inverse(self, y: Tensor) -> Tensor:
        return y.atanh()

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return _log_sigmoid_slope(2 * x) + math.log(4)  # finite where 1 - tanh(x) ** 2 rounds to 0


class _ToSimplex(Transform):
    @property
    def _domain(self) -> variable.Variable:
        return variable.Independent(variable.real, 1)

    @property
    def _codomain(self) -> variable.Variable:
        return variable.Variable(False, 1, constraint.simplex)

    def _vectors(self, shape: Sequence[int]) -> Sequence[int]:
        if not shape:
            raise ValueError(f"{type(self).__name__} needs a shape with at least one axis.")
        return shape


class SoftmaxTransform(_ToSimplex):
    """The softmax of the last axis. It is not injective: the inverse is `log(y)`."""

    _type = Type.OTHER
    _forward_shape = _inverse_shape = _ToSimplex._vectors

    def _forward(self, x: Tensor) -> Tensor:
        return F.softmax(x, -1)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()


def _log_pieces_left(x: Tensor) -> Tensor:
    return ops.arange(x.shape[-1], 0, -1, dtype=x.dtype).log()


class StickBreakingTransform(_ToSimplex):
    """From `n` numbers to `n + 1` probabilities: each sets the share of the rest that breaks off."""

    _type = Type.BIJECTION

    def _log_pieces(self, x: Tensor) -> Tensor:
        logits, zero = x - _log_pieces_left(x), ops.zeros([*x.shape[:-1], 1], x.dtype)
        rest = ops.concat([zero, F.log_sigmoid(-logits).cumsum(-1)], -1)
        return rest + ops.concat([F.log_sigmoid(logits), zero], -1)

    def _forward(self, x: Tensor) -> Tensor:
        return self._log_pieces(x).exp()

    def _inverse(self, y: Tensor) -> Tensor:
        pieces = y[..., :-1]
        return (pieces / (1 - pieces.cumsum(-1))).log() + _log_pieces_left(pieces)

    def _forward_log_det_jacobian(self, x: Tensor) -> Tensor:
        return self._log_pieces(x).sum(-1)

    def _forward_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return (*shape[:-1], self._vectors(shape)[-1] + 1)

    def _inverse_shape(self, shape: Sequence[int]) -> Sequence[int]:
        return (*shape[:-1], self._vectors(shape)[-1] - 1)
