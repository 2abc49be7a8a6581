# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def cosine_embedding_loss(input1: Tensor, input2: Tensor, label: Tensor, margin: float = 0, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`1 - cos` where the label is 1, and `max(0, cos - margin)` where it is -1.'
def gaussian_nll_loss(input: Tensor, label: Tensor, variance: Tensor, full: bool = False, epsilon: float = 1e-06, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`(log(variance) + (input - label) ** 2 / variance) / 2`; `full` adds the constant term.'
def hinge_embedding_loss(input: Tensor, label: Tensor, margin: float = 1.0, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`input` where the label is 1, and `max(0, margin - input)` where it is -1.'
def l1_loss(input: Tensor, label: Tensor, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`|input - label|`; the two broadcast.'
def margin_ranking_loss(input: Tensor, other: Tensor, label: Tensor, margin: float = 0.0, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`max(0, margin - label * (input - other))` for labels of 1 and -1.'
def mse_loss(input: Tensor, label: Tensor, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`(input - label) ** 2`; the two broadcast.'
def multi_label_margin_loss(input: Tensor, label: Tensor, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`max(0, 1 - input[target] + input[other])` over all such pairs. A row of labels ends at its first -1.'
def multi_margin_loss(input: Tensor, label: Tensor, p: int = 1, margin: float = 1.0, weight: Tensor | None = None, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`max(0, margin - input[label] + input[c]) ** p`, summed over the wrong classes and divided by all.'
def poisson_nll_loss(input: Tensor, label: Tensor, log_input: bool = True, full: bool = False, epsilon: float = 1e-08, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: "`rate - label * log(rate)`. `full` adds Stirling's approximation of `log(label!)`."
def smooth_l1_loss(input: Tensor, label: Tensor, reduction: str = 'mean', delta: float = 1.0, is_huber: bool = True, name: str | None = None, *, out: Any = None) -> Tensor: "Huber's loss: `d * d / 2` within `delta`, then linear with slope `delta`, or with 1 if not `is_huber`."
def soft_margin_loss(input: Tensor, label: Tensor, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`log(1 + exp(-label * input))` for labels of 1 and -1.'
def square_error_cost(input: Tensor, label: Tensor, *, out: Any = None) -> Tensor: '`(input - label) ** 2`.'
def triplet_margin_loss(input: Tensor, positive: Tensor, negative: Tensor, margin: float = 1.0, p: float = 2, epsilon: float = 1e-06, swap: bool = False, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`max(0, d(input, positive) - d(input, negative) + margin)`, where `d` is `pairwise_distance`.'
def triplet_margin_with_distance_loss(input: Tensor, positive: Tensor, negative: Tensor, distance_function: Any = None, margin: float = 1.0, swap: bool = False, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: '`triplet_margin_loss` with any distance that is never negative.'
def __getattr__(name: str) -> Any: ...
