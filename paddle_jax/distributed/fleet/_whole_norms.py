"""What needs the norm of a whole parameter, where each rank of a group has a piece of it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ... import ops
from ..._core.dispatch import mutation
from ..._core.dispatch.op import Array, Scalar, op
from ..._core.tensor import Tensor
from ...nn.clip import ClipGradByNorm, ParamsGrads, needs_clip
from ...optimizer import Lamb
from .._exchange import reduced


def sum_of_squares(x: Tensor) -> Tensor:
    wide = x if x.element_size() > 2 else x.astype("float32")
    return wide.abs().square().sum().astype("float64")  # type: ignore[no-any-return]


def _whole_norms(pieces: Sequence[Tensor], group: Any) -> list[Tensor]:
    return reduced(ops.stack(list(map(sum_of_squares, pieces))), group).sqrt().unbind() if pieces else []


class PiecesNormClip(ClipGradByNorm):
    def __init__(self, clip: ClipGradByNorm, group: Any) -> None:
        super().__init__(clip.clip_norm)
        self._group = group

    def _dygraph_clip(self, params_grads: ParamsGrads) -> ParamsGrads:
        gradients = {p: g for p, g in params_grads if g is not None}
        clipped = list(filter(needs_clip, gradients))
        for piece, norm in zip(clipped, _whole_norms([gradients[each] for each in clipped], self._group)):
            factor = ops.where(norm <= self.clip_norm, ops.ones_like(norm), self.clip_norm / norm)
            gradients[piece] = gradients[piece] * factor.astype(gradients[piece].dtype)
        return list(gradients.items())


@op(differentiable=False)
def _lamb_direction(
    weight: Array, gradient: Array, slots: Sequence[Array], betas: Array, epsilon: Scalar, decay: Scalar
) -> list[Array]:
    """Lamb's step before it is rescaled, and the next values of its moments and powers."""
    (mean, square, power1, power2), (beta1, beta2) = slots, betas.astype(slots[0].dtype)
    gradient = gradient.astype(mean.dtype)
    mean, square = beta1 * mean + (1 - beta1) * gradient, beta2 * square + (1 - beta2) * gradient * gradient
    step = mean / (1 - power1) / ((square / (1 - power2)) ** 0.5 + epsilon) + decay * weight.astype(mean.dtype)
    return [step, mean, square, power1 * beta1, power2 * beta2]


class _LambOnPieces:
    """Lamb's update in two halves, between which the ranks add up their norms."""

    def __init__(self, optimizer: Any, group: Any) -> None:
        self._optimizer, self._group = optimizer, group
        self._steps: dict[Tensor, Tensor] = {}

    def _weight(self, piece: Tensor) -> Tensor:
        lamb = self._optimizer
        return lamb._create_master_weight(piece) if lamb._has_master(piece) else piece  # type: ignore[no-any-return]

    def begin(self, block: Any, param_and_grad: tuple[Tensor, Tensor]) -> None:
        lamb, (piece, gradient) = self._optimizer, param_and_grad
        slots = [lamb._get_accumulator_master(name, piece) for name in (*lamb._slot_names, *lamb._counter_names)]
        *betas, epsilon = lamb._constants(float)
        numbers = ops.to_tensor(np.array(betas)), epsilon, lamb._rate_and_decay(piece)[1]
        self._steps[piece], *following = _lamb_direction(self._weight(piece), gradient, slots, *numbers)
        for slot, value in zip(slots, following):
            mutation.assign(slot, value)

    def finish(self, block: Any, parameters_and_grads: ParamsGrads) -> None:
        lamb, steps = self._optimizer, {piece: self._steps.pop(piece) for piece, _ in parameters_and_grads}
        norms = _whole_norms([*map(self._weight, steps), *steps.values()], self._group)
        for (piece, step), size, step_size in zip(steps.items(), norms, norms[len(steps) :]):
            rate = lamb._create_param_lr((piece, step)).astype(step.dtype)
            if lamb.always_adapt or lamb._rate_and_decay(piece)[1] > 0:
                trust = ops.where((size > 0) & (step_size > 0), size / step_size, ops.ones_like(size))
                rate = rate * trust.astype(step.dtype)
            updated = self._weight(piece).astype(step.dtype) - rate * step
            for target in dict.fromkeys([self._weight(piece), piece]):
                mutation.assign(target, updated.astype(target.dtype))


@contextlib.contextmanager
def with_whole_norms(optimizer: Any, group: Any) -> Iterator[None]:
    """Inside the block, `optimizer` may take a step on pieces."""
    hooks = {}
    if isinstance(optimizer, Lamb):
        halves = _LambOnPieces(optimizer, group)
        hooks = {"_append_optimize_op": halves.begin, "_finish_update": halves.finish}
    vars(optimizer).update(hooks)
    try:
        yield
    finally:
        for name in hooks:
            delattr(optimizer, name)
