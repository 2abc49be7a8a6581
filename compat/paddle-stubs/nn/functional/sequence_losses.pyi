# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
def ctc_loss(log_probs: Tensor, labels: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: int = 0, reduction: str = 'mean', norm_by_times: bool = False, zero_infinity: bool = False, *, out: Any = None) -> Tensor: 'Connectionist temporal classification of `[frames, batch, classes]` logits; the softmax is applied here.'
def rnnt_loss(input: Tensor, label: Tensor, input_lengths: Tensor, label_lengths: Tensor, blank: int = 0, fastemit_lambda: float = 0.001, reduction: str = 'mean', name: str | None = None, *, out: Any = None) -> Tensor: 'The RNN transducer loss of `[batch, frames, label length + 1, classes]` log-probabilities.'
def __getattr__(name: str) -> Any: ...
