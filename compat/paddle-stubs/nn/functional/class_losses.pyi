# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def binary_cross_entropy(input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`-label * log(input) - (1 - label) * log(1 - input)` for probabilities; each log is at least -100.'
def binary_cross_entropy_with_logits(logit: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = 'mean', pos_weight: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: '`binary_cross_entropy` of `sigmoid(logit)`; `pos_weight` scales positives. A label of -100 costs 0.'
def cross_entropy(input: Tensor, label: Tensor, weight: Tensor | None = None, ignore_index: int = -100, reduction: str = 'mean', soft_label: bool = False, axis: int = -1, use_softmax: bool = True, label_smoothing: float = 0.0, name: str | None = None, *, out: Any = None) -> Tensor: '`-log(softmax(input))` at each label, or weighted by label probabilities if `soft_label`.'
def dice_loss(input: Tensor, label: Tensor, epsilon: float = 1e-05, name: str | None = None, *, out: Any = None) -> Tensor: 'One less the Dice overlap of probabilities and one-hot labels, averaged over the batch.'
def kl_div(input: Tensor, label: Tensor, reduction: str = 'mean', log_target: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: '`label * (log(label) - input)` for log-probabilities `input`. "batchmean" divides the sum by the batch.'
def log_loss(input: Tensor, label: Tensor, epsilon: float = 0.0001, name: str | None = None, *, out: Any = None) -> Tensor: '`-label * log(input + epsilon) - (1 - label) * log(1 - input + epsilon)`, unreduced.'
def multi_label_soft_margin_loss(input: Tensor, label: Tensor, weight: Tensor | None = None, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: 'Binary cross entropy of logits, averaged over the classes on the last axis.'
def nll_loss(input: Tensor, label: Tensor, weight: Tensor | None = None, ignore_index: int = -100, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: 'Minus the log-probability at each label; the classes are on axis 1. Ignored labels are not in the mean.'
def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: float = 0.002, *, out: Any = None) -> Tensor: 'Cross entropy of `anchor @ positive.T` against the pairs with equal labels, plus an L2 penalty.'
def sigmoid_focal_loss(logit: Tensor, label: Tensor, normalizer: Tensor | float | Tensor | None = None, alpha: float = 0.25, gamma: float = 2.0, reduction: str = 'sum', name: str | None = None, *, out: Any = None) -> Tensor: 'Binary cross entropy times `(1 - p) ** gamma`, where `p` is the probability given to the true class.'
def softmax_with_cross_entropy(logits: Tensor, label: Tensor, soft_label: bool = False, ignore_index: int = -100, numeric_stable_mode: bool = True, return_softmax: bool = False, axis: int = -1, *, out: Any = None) -> Tensor | tuple[Tensor, Tensor]: 'Unreduced `cross_entropy` that keeps the class axis, with size 1. It is always numerically stable.'
def __getattr__(name: str) -> Any: ...
