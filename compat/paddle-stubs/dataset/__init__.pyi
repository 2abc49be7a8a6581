# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import cifar as cifar
from . import common as common
from . import mnist as mnist
from . import uci_housing as uci_housing
def __getattr__(name: str) -> Any: ...
