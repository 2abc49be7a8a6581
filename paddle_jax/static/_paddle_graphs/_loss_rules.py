"""Rules for losses."""

from __future__ import annotations

from typing import Any

from ... import ops
from ..._core.tensor import Tensor
from ...nn import functional as F
from ._rules import Call, call, composite, direct, rewrite

direct("log_loss", "Predicted Labels ; epsilon -> Loss", F.log_loss)
direct("kldiv_loss", "X Target ; reduction log_target -> Loss", F.kl_div)
direct("nll_loss", "X Label Weight ; ignore_index reduction", F.nll_loss)
direct("label_smooth", "X PriorDist ; epsilon", F.label_smooth)


@composite(
    "cross_entropy_with_softmax / softmax_with_cross_entropy",
    "Logits Label ; -numeric_stable_mode -> Softmax Loss",
)
def _softmax_cross_entropy(
    x: Tensor,
    label: Tensor,
    *,
    soft_label: bool = False,
    use_softmax: bool = True,
    ignore_index: int = -100,
    axis: int = -1,
) -> tuple[Tensor, Tensor]:
    loss = F.cross_entropy(x, label, None, ignore_index, "none", soft_label, axis, use_softmax)
    return F.softmax(x, axis) if use_softmax else x, loss if loss.ndim == x.ndim else ops.unsqueeze(loss, axis)


@rewrite("hinge_loss", "Logits Labels -> Loss")
def _hinge_loss(x: Any, label: Any) -> Call:
    return call(F.relu, call(ops.scale, call(ops.multiply, x, call(ops.scale, label, 2.0, -1.0)), -1.0, 1.0))


@rewrite("identity_loss", "X")
def _identity_loss(x: Any, *, reduction: int = 1) -> Call:
    return call((ops.sum, ops.mean, ops.assign)[reduction], x)


@rewrite("bce_loss", "X Label")
def _binary_cross_entropy(x: Any, label: Any) -> Call:
    return call(F.binary_cross_entropy, x, label, reduction="none")


@rewrite("huber_loss", "X Y")
def _huber_loss(x: Any, label: Any, *, delta: float) -> Call:
    return call(F.smooth_l1_loss, x, label, "none", delta)


@composite("sigmoid_cross_entropy_with_logits", "X Label pos_weight")
def _sigmoid_cross_entropy(
    x: Tensor, label: Tensor, weight: Tensor | None, *, normalize: bool = False, ignore_index: int = -100
) -> Tensor:
    counted = ops.cast(label != ignore_index, x.dtype)
    loss = F.binary_cross_entropy_with_logits(x, label, None, "none", weight) * counted
    return loss / ops.clip(ops.sum(counted), 1e-5) if normalize else loss
