# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.audio.datasets import AudioClassificationDataset as AudioClassificationDataset
from paddle_jax.io._datasets import Dataset as Dataset
from paddle_jax.audio.datasets import ESC50 as ESC50
from paddle_jax.audio.datasets import TESS as TESS
from paddle_jax._core.tensor import Tensor as Tensor
def reading(path: str, what: str) -> Any: 'Whatever a parser stumbles over becomes an error that names the file.'
def __getattr__(name: str) -> Any: ...
