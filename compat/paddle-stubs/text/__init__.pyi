# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import datasets as datasets
from paddle_jax.text.datasets._roles import Conll05st as Conll05st
from paddle_jax.text.datasets._corpora import Imdb as Imdb
from paddle_jax.text.datasets._corpora import Imikolov as Imikolov
from paddle_jax.text.datasets._tables import Movielens as Movielens
from paddle_jax.text.datasets._tables import UCIHousing as UCIHousing
from paddle_jax.text._viterbi import ViterbiDecoder as ViterbiDecoder
from paddle_jax.text.datasets._translation import WMT14 as WMT14
from paddle_jax.text.datasets._translation import WMT16 as WMT16
def viterbi_decode(potentials: Tensor, transition_params: Tensor, lengths: Tensor, include_bos_eos_tag: bool = True, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor]: 'The best score of each sequence, and its tags, padded with 0 to the longest of `lengths`.\n\n`potentials` is `[batch, steps, tags]`. With `include_bos_eos_tag`, the last row of `transition_params` is\nadded to the first step and, as in Paddle, the row before it to the last step.'
def __getattr__(name: str) -> Any: ...
