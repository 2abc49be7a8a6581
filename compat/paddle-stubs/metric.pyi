# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.metric._accuracy import Accuracy as Accuracy
from paddle_jax.metric._binary import Auc as Auc
from paddle_jax.metric._metric import Metric as Metric
from paddle_jax.metric._binary import Precision as Precision
from paddle_jax.metric._binary import Recall as Recall
def accuracy(input: Tensor, label: Tensor, k: int = 1, correct: Tensor | None = None, total: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The share of rows whose label is among the `k` highest scores. `correct` and `total` receive the counts.\n\nArgs:\n    input: Scores, `[N, classes]`.\n    label: Integers, `[N, 1]`.\n    out: A tensor to write the result to.\n\nExample:\n    >>> paddle.metric.accuracy(paddle.to_tensor([[0.1, 0.9], [0.8, 0.2]]), paddle.to_tensor([[1], [1]])).item()\n    0.5'
def __getattr__(name: str) -> Any: ...
