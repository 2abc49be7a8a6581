"""Top-k accuracy."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core import dtypes
from .._core.dispatch import checks, mutation
from .._core.dispatch.convert import as_tensor
from .._core.dispatch.op import Array, namespace, op
from .._core.dispatch.registry import api
from .._core.tensor import Tensor
from ._metric import Metric, as_array


def _hits(scores: Array, label: Array, k: int) -> Array:
    """Whether `label`, with a last axis of one, is the best, ..., k-th best class. Counting spares a sort."""
    xp = namespace(scores, label)
    if scores.dtype in dtypes.FLOATS:
        scores = xp.where(xp.isnan(scores), xp.inf, scores)
    classes = xp.arange(scores.shape[-1])
    chosen = classes == label
    own = xp.where(chosen, scores, 0).sum(-1, keepdims=True)
    rank = ((scores > own) | ((scores == own) & (classes < label))).sum(-1, keepdims=True)
    return (rank == classes[:k]) & chosen.any(-1, keepdims=True)


@op(host=True, differentiable=False)
def _ranked_hits(pred: Array, label: Array, k: int) -> Array:
    batch = pred.shape[:-1]
    if label.shape == pred.shape and pred.shape[-1:] != (1,):
        label = label.argmax(-1)
    if not pred.ndim or label.shape not in (batch, (*batch, 1), (math.prod(batch),)):
        raise ValueError(
            f"(InvalidArgument) Accuracy: labels of {list(label.shape)} do not fit scores of {list(pred.shape)}."
        )
    return _hits(pred, label.reshape(*batch, 1), k).astype(dtypes.FLOAT32)


@op(host=True, differentiable=False)
def _accuracy(scores: Array, label: Array, k: int) -> tuple[Array, Array]:
    if scores.ndim != 2 or label.shape != (scores.shape[0], 1):
        raise ValueError(
            "(InvalidArgument) accuracy takes scores of [N, classes] and labels of [N, 1], "
            f"got {list(scores.shape)} and {list(label.shape)}."
        )
    if not 1 <= k <= scores.shape[1]:
        raise ValueError(f"(InvalidArgument) accuracy: k must be in [1, {scores.shape[1]}], got {k}.")
    count = _hits(scores, label, k).sum(dtype=dtypes.INT32)
    return count.astype(dtypes.FLOAT32) / namespace(scores).asarray(max(scores.shape[0], 1), dtypes.FLOAT32), count


@api
def accuracy(
    input: Tensor,
    label: Tensor,
    k: int = 1,
    correct: Tensor | None = None,
    total: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The share of rows whose label is among the `k` highest scores. `correct` and `total` receive the counts.

    Args:
        input: Scores, `[N, classes]`.
        label: Integers, `[N, 1]`.
        out: A tensor to write the result to.

    Example:
        >>> paddle.metric.accuracy(paddle.to_tensor([[0.1, 0.9], [0.8, 0.2]]), paddle.to_tensor([[1], [1]])).item()
        0.5
    """
    label = checks.in_bounds(as_tensor(label), 0, np.iinfo(np.int64).max, "accuracy: a label", ValueError)
    share, count = _accuracy(input, label, k)
    if correct is not None:
        mutation.overwrite(correct, count)
    if total is not None:
        mutation.overwrite(total, count.new_full([], label.shape[0]))
    return share


class Accuracy(Metric):
    """The share of samples whose label is among the k highest scores, for each k in `topk`."""

    total: list[float]
    count: list[int]

    def __init__(self, topk: Sequence[int] = (1,), name: str | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.topk, self.maxk = topk, max(topk)
        name = name or "acc"
        self._name = [name] if self.maxk == 1 else [f"{name}_top{k}" for k in topk]
        self.reset()

    def compute(self, pred: Tensor, label: Tensor, *args: Any) -> Tensor:  # type: ignore[override]
        """Ones and zeros of `[..., max(topk)]` that mark each label's rank. Labels are indices or one-hot."""
        return _ranked_hits(pred, label, self.maxk)

    def update(self, correct: Tensor | np.ndarray, *args: Any) -> Any:  # type: ignore[override]
        """Take in the result of `compute`; returns the accuracy of this batch alone."""
        marks = as_array("correct", correct)
        samples = math.prod(marks.shape[:-1])
        hits = [marks[..., :k].sum(dtype=np.float64) for k in self.topk]
        self.total = [before + now for before, now in zip(self.total, hits)]
        self.count = [before + samples for before in self.count]
        return self._shares(hits, [samples] * len(hits))

    def _shares(self, hits: Sequence[float], samples: Sequence[int]) -> Any:
        shares = [part / whole if whole else 0.0 for part, whole in zip(hits, samples)]
        return shares[0] if len(shares) == 1 else shares

    def accumulate(self) -> Any:
        return self._shares(self.total, self.count)

    def reset(self) -> None:
        self.total = [0.0] * len(self.topk)
        self.count = [0] * len(self.topk)

    def name(self) -> list[str]:
        return self._name
