# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import backends as backends
from . import datasets as datasets
from . import features as features
from . import functional as functional
from paddle_jax.audio._windows import bartlett_window as bartlett_window
from paddle_jax.audio._windows import blackman_window as blackman_window
from paddle_jax.audio._windows import hamming_window as hamming_window
from paddle_jax.audio._windows import hann_window as hann_window
from paddle_jax.audio.backends import info as info
from paddle_jax.audio._windows import kaiser_window as kaiser_window
from paddle_jax.audio.backends import load as load
from paddle_jax.audio.backends import save as save
def __getattr__(name: str) -> Any: ...
