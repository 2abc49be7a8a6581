# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.recurrent import BiRNN as BiRNN
from paddle_jax.nn.layers.recurrent import GRU as GRU
from paddle_jax.nn.layers.recurrent import LSTM as LSTM
from paddle_jax.nn.layers.recurrent import RNN as RNN
from paddle_jax.nn.layers.recurrent import SimpleRNN as SimpleRNN
def __getattr__(name: str) -> Any: ...
