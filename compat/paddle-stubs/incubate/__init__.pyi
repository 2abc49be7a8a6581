# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from contextlib import _GeneratorContextManager
from paddle import Tensor
from paddle.optimizer import Optimizer
from typing import Any
from typing import overload
from . import asp as asp
from . import autograd as autograd
from . import autotune as autotune
from . import cc as cc
from . import distributed as distributed
from . import jit as jit
from . import multiprocessing as multiprocessing
from . import nn as nn
from . import operators as operators
from . import optimizer as optimizer
from . import tensor as tensor
from . import xpu as xpu
from paddle.fft import LayerHelper as LayerHelper
class LookAhead(Optimizer):
    "Every `k` inner steps, slow weights move `alpha` of the way to the model's, and replace them."
    alpha: Any
    inner_optimizer: Any
    k: Any
    def __init__(self, inner_optimizer: Any, alpha: float = 0.5, k: int = 5, name: str | None = None) -> None: ...
    _create_accumulators: Any
    _set_auxiliary_var: Any
    def minimize(self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None) -> tuple[list[Any], list[tuple[Tensor, Tensor]]]: ...
    def step(self) -> None: ...
class ModelAverage(Optimizer):
    'Keeps the mean of recent weights, which `apply` puts in their place for evaluation.\n\nA window closes after `average_window_rate` of all steps so far, within the two limits. The mean covers the\nlast closed window and the open one.'
    average_window: Any
    max_average_window: Any
    min_average_window: Any
    def __init__(self, average_window_rate: float, parameters: Any = None, min_average_window: int = 10000, max_average_window: int = 10000, name: str | None = None) -> None: ...
    _create_accumulators: Any
    def apply(self, executor: Any = None, need_restore: bool = True) -> _GeneratorContextManager[None]: 'Use the averages inside a `with` block. A parameter that was never counted keeps its value.'
    def minimize(self, loss: Tensor, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None) -> Any: ...
    def restore(self, executor: Any = None) -> None: 'Bring back the values from before `apply`.'
    def step(self) -> None: 'Count the present value of every parameter that has a gradient.'
from paddle.distributed import fleet as fleet
def graph_khop_sampler(row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_sizes: Sequence[int], sorted_eids: Tensor | None = None, return_eids: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: "Sample neighbours, then theirs, with one of `sample_sizes` for each hop, and renumber the nodes.\n\nGives columns of the edges' sources and targets, the old ids, the new ids of `input_nodes`, and if asked the\n`sorted_eids` of the edges."
def graph_reindex(x: Tensor, neighbors: Tensor, count: Tensor, value_buffer: Tensor | None = None, index_buffer: Tensor | None = None, flag_buffer_hashtable: bool = False, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: '`geometric.reindex_graph`.'
def graph_sample_neighbors(row: Tensor, colptr: Tensor, input_nodes: Tensor, eids: Tensor | None = None, perm_buffer: Tensor | None = None, sample_size: int = -1, return_eids: bool = False, flag_perm_buffer: bool = False, name: str | None = None) -> tuple[Tensor, ...]: '`geometric.sample_neighbors`.'
def graph_send_recv(x: Tensor, src_index: Tensor, dst_index: Tensor, pool_type: str = 'sum', out_size: Any = None, name: str | None = None) -> Tensor: '`geometric.send_u_recv`.'
def identity_loss(x: Tensor, reduction: str | int = 'none', *, out: Any = None) -> Tensor: '`x`, reduced by "sum" (or 0), "mean" (1) or "none" (2).'
inference: Any
from paddle.geometric import segment_max as segment_max
from paddle.geometric import segment_mean as segment_mean
from paddle.geometric import segment_min as segment_min
from paddle.geometric import segment_sum as segment_sum
def softmax_mask_fuse(x: Tensor, mask: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: '`softmax(x + mask)` over the keys.'
def softmax_mask_fuse_upper_triangle(x: Tensor, *, out: Any = None) -> Tensor: 'A causal softmax: row `i` is spread over columns 0 to `i`.'
