# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.text.datasets._roles import Conll05st as Conll05st
from paddle_jax.text.datasets._corpora import Imdb as Imdb
from paddle_jax.text.datasets._corpora import Imikolov as Imikolov
from paddle_jax.text.datasets._tables import Movielens as Movielens
from paddle_jax.text.datasets._tables import UCIHousing as UCIHousing
from paddle_jax.text.datasets._translation import WMT14 as WMT14
from paddle_jax.text.datasets._translation import WMT16 as WMT16
def __getattr__(name: str) -> Any: ...
