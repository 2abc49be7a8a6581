# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.cells import GRUCell as GRUCell
from paddle_jax.nn.layers.cells import LSTMCell as LSTMCell
from paddle_jax.nn.layers.cells import RNNCellBase as RNNCellBase
from paddle_jax.nn.layers.cells import SimpleRNNCell as SimpleRNNCell
def __getattr__(name: str) -> Any: ...
