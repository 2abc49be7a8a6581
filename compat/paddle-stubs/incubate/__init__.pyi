# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import asp as asp
from . import autograd as autograd
from . import multiprocessing as multiprocessing
from . import nn as nn
from . import optimizer as optimizer
def graph_khop_sampler(row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_sizes: Sequence[int], sorted_eids: Tensor | None = None, return_eids: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: "Sample neighbours, then theirs, with one of `sample_sizes` for each hop, and renumber the nodes.\n\nGives columns of the edges' sources and targets, the old ids, the new ids of `input_nodes`, and if asked the\n`sorted_eids` of the edges."
from paddle_jax.incubate._graphs import graph_reindex as graph_reindex
from paddle_jax.incubate._graphs import graph_sample_neighbors as graph_sample_neighbors
from paddle_jax.incubate._graphs import graph_send_recv as graph_send_recv
def identity_loss(x: Tensor, reduction: str | int = 'none', *, out: Any = None) -> Tensor: '`x`, reduced by "sum" (or 0), "mean" (1) or "none" (2).'
def segment_max(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The maximum of each segment of rows.'
def segment_mean(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of each segment of rows; for integers, rounded towards 0.'
def segment_min(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The minimum of each segment of rows.'
def segment_sum(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Row `i` is the sum of the rows of `data` whose id is `i`. The ids are sorted.'
def softmax_mask_fuse(x: Tensor, mask: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`softmax(x + mask)` over the keys.'
def softmax_mask_fuse_upper_triangle(x: Tensor, *, out: Any = None) -> Tensor: 'A causal softmax: row `i` is spread over columns 0 to `i`.'
def __getattr__(name: str) -> Any: ...
