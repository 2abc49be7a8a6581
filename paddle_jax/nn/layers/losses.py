"""Loss layers."""

import functools
from collections.abc import Callable
from typing import Any

from ..._core.tensor import Tensor
from .. import functional as F
from ..functional._numerics import check_reduction
from ._function_layer import FunctionLayer, same_as

__all__ = [
    "BCELoss", "BCEWithLogitsLoss", "CTCLoss", "CosineEmbeddingLoss", "CrossEntropyLoss", "GaussianNLLLoss",
    "HingeEmbeddingLoss", "HuberLoss", "KLDivLoss", "L1Loss", "MSELoss", "MarginRankingLoss",
    "MultiLabelMarginLoss", "MultiLabelSoftMarginLoss", "MultiMarginLoss", "NLLLoss", "PoissonNLLLoss",
    "RNNTLoss", "SmoothL1Loss", "SoftMarginLoss", "TripletMarginLoss", "TripletMarginWithDistanceLoss",
]  # fmt: skip


def _refusing_old_reductions(init: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(init)
    def checking(self: Any, *args: Any, **kwargs: Any) -> None:
        if kwargs.keys() & {"reduce", "size_average"}:
            meant = (
                "none"
                if kwargs.get("reduce") is False
                else "sum"
                if kwargs.get("size_average") is False
                else "mean"
            )
            raise ValueError(
                f"{type(self).__name__} takes no `reduce` or `size_average`; use reduction='{meant}'."
            )
        init(self, *args, **kwargs)

    return checking


class _Loss(FunctionLayer):
    def __init__(self, name: str | None = None, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.name = name
        check_reduction(self.reduction)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if cls.__module__ == __name__:
            cls.__init__ = _refusing_old_reductions(cls.__init__)  # type: ignore[method-assign]

    def extra_repr(self) -> str:
        return ""


class CrossEntropyLoss(_Loss, function=F.cross_entropy):
    """`functional.cross_entropy`, called with logits `[N, ..., classes]` and integer labels `[N, ...]`.

    Args:
        weight: A factor for each class. The mean then divides by the sum of the labels' weights.
        ignore_index: A label that costs nothing. If it is negative and there is no `weight`, it still counts in
            the mean.
        reduction: "mean", "sum", or "none" for each element's loss.
        soft_label: Labels are probabilities, shaped like the logits.
        axis: The axis of the classes.
        use_softmax: False if the input holds probabilities already.
        label_smoothing: The share of each label that is spread evenly over all classes.

    Example:
        >>> round(paddle.nn.CrossEntropyLoss()(paddle.zeros([1, 2]), paddle.to_tensor([1])).item(), 3)
        0.693
    """

    def __init__(
        self,
        weight: Tensor | None = None,
        ignore_index: int = -100,
        reduction: str = "mean",
        soft_label: bool = False,
        axis: int = -1,
        use_softmax: bool = True,
        label_smoothing: float = 0.0,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            weight=weight,
            ignore_index=ignore_index,
            reduction=reduction,
            soft_label=soft_label,
            axis=axis,
            use_softmax=use_softmax,
            label_smoothing=label_smoothing,
        )


class NLLLoss(_Loss, function=F.nll_loss):
    """Computes `nll_loss`."""

    _weight, _ignore_index, _reduction = map(same_as, ("weight", "ignore_index", "reduction"))

    def __init__(
        self,
        weight: Tensor | None = None,
        ignore_index: int = -100,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, weight=weight, ignore_index=ignore_index, reduction=reduction)


class BCELoss(_Loss, function=F.binary_cross_entropy):
    """Computes `binary_cross_entropy`."""

    def __init__(self, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, weight=weight, reduction=reduction)


class BCEWithLogitsLoss(_Loss, function=F.binary_cross_entropy_with_logits):
    """Binary cross entropy of `sigmoid(logit)`, called with logits and floating-point labels of one shape.

    Args:
        weight: Multiplies each element's loss; it broadcasts.
        reduction: "mean", "sum", or "none" for each element's loss.
        pos_weight: Multiplies the loss of positives, usually one per class.

    Example:
        >>> round(paddle.nn.BCEWithLogitsLoss()(paddle.to_tensor([0.0]), paddle.to_tensor([1.0])).item(), 3)
        0.693
    """

    def __init__(
        self,
        weight: Tensor | None = None,
        reduction: str = "mean",
        pos_weight: Tensor | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(name, weight=weight, reduction=reduction, pos_weight=pos_weight)


class MultiLabelSoftMarginLoss(_Loss, function=F.multi_label_soft_margin_loss):
    """Computes `multi_label_soft_margin_loss`."""

    def __init__(self, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, weight=weight, reduction=reduction)


class MSELoss(_Loss, function=F.mse_loss):
    """`(input - label) ** 2`, called with the two. They broadcast, so `[n, 1]` against `[n]` compares all pairs.

    Args:
        reduction: "mean", "sum", or "none" for each element's loss.

    Example:
        >>> paddle.nn.MSELoss()(paddle.to_tensor([1.0, 3.0]), paddle.zeros([2])).item()
        5.0
    """

    def __init__(self, reduction: str = "mean") -> None:
        super().__init__(reduction=reduction)


class L1Loss(_Loss, function=F.l1_loss):
    """`|input - label|`, called with the two. They broadcast, so `[n, 1]` against `[n]` compares all pairs.

    Args:
        reduction: "mean", "sum", or "none" for each element's loss.

    Example:
        >>> paddle.nn.L1Loss()(paddle.to_tensor([1.0, -3.0]), paddle.zeros([2])).item()
        2.0
    """

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, reduction=reduction)


class SmoothL1Loss(_Loss, function=F.smooth_l1_loss):
    """Computes `smooth_l1_loss`."""

    def __init__(
        self, reduction: str = "mean", delta: float = 1.0, is_huber: bool = True, name: str | None = None
    ) -> None:
        super().__init__(name, reduction=reduction, delta=delta, is_huber=is_huber)


class PoissonNLLLoss(_Loss, function=F.poisson_nll_loss):
    """Computes `poisson_nll_loss`."""

    _log_input, _full, _epsilon, _reduction = map(same_as, ("log_input", "full", "epsilon", "reduction"))

    def __init__(
        self,
        log_input: bool = True,
        full: bool = False,
        epsilon: float = 1e-8,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, log_input=log_input, full=full, epsilon=epsilon, reduction=reduction)


class GaussianNLLLoss(_Loss, function=F.gaussian_nll_loss):
    """Computes `gaussian_nll_loss`."""

    def __init__(
        self, full: bool = False, epsilon: float = 1e-6, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__(name, full=full, epsilon=epsilon, reduction=reduction)


class MarginRankingLoss(_Loss, function=F.margin_ranking_loss):
    """Computes `margin_ranking_loss`."""

    def __init__(self, margin: float = 0.0, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, margin=margin, reduction=reduction)


class HingeEmbeddingLoss(_Loss, function=F.hinge_embedding_loss):
    """Computes `hinge_embedding_loss`."""

    def __init__(self, margin: float = 1.0, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, margin=margin, reduction=reduction)


class CosineEmbeddingLoss(_Loss, function=F.cosine_embedding_loss):
    """Computes `cosine_embedding_loss`."""

    def __init__(self, margin: float = 0, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, margin=margin, reduction=reduction)


class SoftMarginLoss(_Loss, function=F.soft_margin_loss):
    """Computes `soft_margin_loss`."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, reduction=reduction)


class MultiMarginLoss(_Loss, function=F.multi_margin_loss):
    """Computes `multi_margin_loss`."""

    def __init__(
        self,
        p: int = 1,
        margin: float = 1.0,
        weight: Tensor | None = None,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, p=p, margin=margin, weight=weight, reduction=reduction)


class MultiLabelMarginLoss(_Loss, function=F.multi_label_margin_loss):
    """Computes `multi_label_margin_loss`."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, reduction=reduction)


class TripletMarginLoss(_Loss, function=F.triplet_margin_loss):
    """Computes `triplet_margin_loss`."""

    def __init__(
        self,
        margin: float = 1.0,
        p: float = 2.0,
        epsilon: float = 1e-6,
        swap: bool = False,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, margin=margin, p=p, epsilon=epsilon, swap=swap, reduction=reduction)


class TripletMarginWithDistanceLoss(_Loss, function=F.triplet_margin_with_distance_loss):
    """Computes `triplet_margin_with_distance_loss`."""

    def __init__(
        self,
        distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
        margin: float = 1.0,
        swap: bool = False,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, distance_function=distance_function, margin=margin, swap=swap, reduction=reduction)


class KLDivLoss(_Loss, function=F.kl_div):
    """Computes `kl_div`."""

    def __init__(self, reduction: str = "mean", log_target: bool = False) -> None:
        FunctionLayer.__init__(self, reduction=reduction, log_target=log_target)  # it also takes "batchmean"


class CTCLoss(_Loss, function=F.ctc_loss):
    """Computes `ctc_loss`."""

    def __init__(self, blank: int = 0, reduction: str = "mean", zero_infinity: bool = False) -> None:
        super().__init__(blank=blank, reduction=reduction, zero_infinity=zero_infinity)

    def forward(
        self,
        log_probs: Tensor,
        labels: Tensor,
        input_lengths: Tensor,
        label_lengths: Tensor,
        norm_by_times: bool = False,
    ) -> Tensor:
        return super().forward(log_probs, labels, input_lengths, label_lengths, norm_by_times=norm_by_times)


class RNNTLoss(_Loss, function=F.rnnt_loss):
    """Computes `rnnt_loss`."""

    def __init__(
        self, blank: int = 0, fastemit_lambda: float = 0.001, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__(name, blank=blank, fastemit_lambda=fastemit_lambda, reduction=reduction)


HuberLoss = SmoothL1Loss
