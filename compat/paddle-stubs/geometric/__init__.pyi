# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
from . import math as math
from . import message_passing as message_passing
from . import reindex as reindex
from . import sampling as sampling
def reindex_graph(x: Tensor, neighbors: Tensor, count: Tensor, value_buffer: Tensor | None = None, index_buffer: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: "Number the nodes `x`, then their `neighbors`, from 0. Gives the edges' sources, targets, and the old ids.\n\nThe buffers are Paddle's scratch space, which is not needed."
def reindex_heter_graph(x: Tensor, neighbors: Sequence[Tensor], count: Sequence[Tensor], value_buffer: Tensor | None = None, index_buffer: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, Tensor, Tensor]: '`reindex_graph` for several kinds of edges, joined in order, with one numbering.'
def sample_neighbors(row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_size: int = -1, eids: Tensor | None = None, return_eids: bool = False, perm_buffer: Tensor | None = None, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: 'Up to `sample_size` neighbours of each node, how many each got, and if asked the `eids` of those edges.'
def segment_max(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The maximum of each segment of rows.'
def segment_mean(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The mean of each segment of rows; for integers, rounded towards 0.'
def segment_min(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'The minimum of each segment of rows.'
def segment_sum(data: Tensor, segment_ids: Tensor, name: str | None = None, *, out: Any = None) -> Tensor: 'Row `i` is the sum of the rows of `data` whose id is `i`. The ids are sorted.'
def send_u_recv(x: Tensor, src_index: Tensor, dst_index: Tensor, reduce_op: str = 'sum', out_size: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: 'Reduce the rows `x[src_index]` into the rows `dst_index` of a result of `out_size`, or as long as `x`.'
def send_ue_recv(x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str = 'add', reduce_op: str = 'sum', out_size: Any = None, name: str | None = None, *, out: Any = None) -> Tensor: '`send_u_recv` of `x[src_index]` combined with `y`, which has a row for each edge.'
def send_uv(x: Tensor, y: Tensor, src_index: Tensor, dst_index: Tensor, message_op: str = 'add', name: str | None = None, *, out: Any = None) -> Tensor: 'A row for each edge: `x[src_index]` combined with `y[dst_index]`.'
def weighted_sample_neighbors(row: Tensor, colptr: Tensor, edge_weight: Tensor, input_nodes: Tensor, sample_size: int = -1, eids: Tensor | None = None, return_eids: bool = False, name: str | None = None, *, out: Any = None) -> tuple[Tensor, ...]: '`sample_neighbors`, where each next edge is drawn in proportion to `edge_weight`.'
