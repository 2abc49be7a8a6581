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
def accuracy(input: Tensor, label: Tensor, k: int = 1, correct: Tensor | None = None, total: Tensor | None = None, name: str | None = None, *, out: Any = None) -> Tensor: 'The share of rows whose label is among the `k` highest scores. `correct` and `total` receive the counts.'
def __getattr__(name: str) -> Any: ...
