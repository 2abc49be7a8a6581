# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def adaptive_log_softmax_with_loss(input: Tensor, label: Tensor, head_weight: Tensor, tail_weights: Sequence[Sequence[Tensor]], cutoffs: Sequence[int], head_bias: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: "Each label's log-probability under an adaptive softmax, and minus their mean. Every cluster is computed."
def class_center_sample(label: Tensor, num_classes: int, num_samples: int, group: Any = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The labels as positions in a sample of classes, and that sample. It reads the labels.'
def hsigmoid_loss(input: Tensor, label: Tensor, num_classes: int, weight: Tensor, bias: Tensor | None = None, path_table: Tensor | None = None, path_code: Tensor | None = None, is_sparse: bool = False, name: str | None = None, *, out: Any = None) -> Tensor: "The `[N, 1]` loss of the binary decisions from the root of a tree to each label's leaf."
def margin_cross_entropy(logits: Tensor, label: Tensor, margin1: float = 1.0, margin2: float = 0.5, margin3: float = 0.0, scale: float = 64.0, group: Any = None, return_softmax: bool = False, reduction: str | None = 'mean', *, out: Any = None) -> Tensor | tuple[Tensor, Tensor]: 'Cross entropy of `scale` times the cosines, the true one as `cos(margin1 * angle + margin2) - margin3`.'
def __getattr__(name: str) -> Any: ...
